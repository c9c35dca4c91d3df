package isolate

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// SpareMemory has the collector leave the heap about the same room to grow, whatever its size.
// By default it would double a long document, nearly all of which stays alive, and spend a
// sixth of a batch's time on small ones. This is for a process of our own, never for a library's host.
func SpareMemory() {
	if os.Getenv("GOGC") == "" {
		retune()
	}
}

// retune runs again after each collection.
func retune() {
	const room, leastPercent, mostPercent = 32 << 20, 6, 500
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	if percent := int(min(max(100*room/max(live[0].Value.Uint64(), 1), leastPercent), mostPercent)); percent != gcPercent {
		gcPercent = percent
		debug.SetGCPercent(percent)
	}
	runtime.AddCleanup(new(*byte), func(struct{}) { retune() }, struct{}{})
}

// gcPercent saves setting it again, which stops the world.
var gcPercent = 100
