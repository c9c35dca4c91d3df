// Package headroom spaces out the garbage collections of a small heap. Left alone, Go
// collects twice before a one-page file is read, and on text pages without pause.
//
// It works by being imported, because the first collection would fall within the
// initialisation of other packages. GOGC, where it is set, has the last word.
package headroom

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// room is how far the heap may always grow between two collections.
	room = 32 << 20
	// smallestHeap is the size that the runtime applies its percentage to at least.
	smallestHeap = 4 << 20
)

func init() {
	if os.Getenv("GOGC") == "" {
		pace(struct{}{})
	}
}

// pace runs again after each collection, which frees the object it waits on.
func pace(struct{}) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(int(max(100*room/max(live[0].Value.Uint64(), smallestHeap), 100)))
	runtime.AddCleanup(new([64]byte), pace, struct{}{})
}
