package isolate

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// SpareMemory has the collector leave a large heap less room to grow. Nearly all that a
// long document takes stays alive, so the default would double it. A heap of under
// 32 MB is left as it is. This is for a process of our own, never for a library's host.
func SpareMemory() {
	if os.Getenv("GOGC") == "" {
		retune()
	}
}

// retune runs again after each collection.
func retune() {
	const room, leastPercent = 32 << 20, 6
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	if percent := int(min(max(100*room/max(live[0].Value.Uint64(), 1), leastPercent), 100)); percent != gcPercent {
		gcPercent = percent
		debug.SetGCPercent(percent)
	}
	runtime.AddCleanup(new(*byte), func(struct{}) { retune() }, struct{}{})
}

// gcPercent saves setting it again, which stops the world.
var gcPercent = 100
