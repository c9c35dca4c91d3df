package isolate

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// SpareMemory sets how much garbage may gather. By default that is as much as is alive, which would
// double a long document, and spend a sixth of a batch's time on collecting after short ones.
// This is for a process of our own, never for a library's host.
func SpareMemory() {
	if os.Getenv("GOGC")+os.Getenv("GOMEMLIMIT") == "" {
		retune(settings{})
	}
}

// settings are the collector's. To change them stops the world.
type settings struct {
	percent int
	limit   int64
}

// retune runs again after each collection.
func retune(old settings) {
	next := settingsFor(heapSizes())
	if next != old {
		debug.SetGCPercent(next.percent)
		debug.SetMemoryLimit(next.limit)
	}
	runtime.AddCleanup(new(*byte), retune, next)
}

func settingsFor(live, overhead int64) settings {
	// The room shrinks as the heap comes near to being large.
	const leastRoom, large, mostPercent = 24 << 20, 360 << 20, 500
	room := max(min(live, (large-live)/2), leastRoom, live/20)
	s := settings{int(min(100*room/max(live, 1), mostPercent)), math.MaxInt64}
	if live > large/2 {
		// Only a limit makes the runtime hand back all that it has freed. It starts collecting 3% short of one.
		s.limit = overhead + (live+room)*102/100
	}
	return s
}

// heapSizes gives what the last collection left alive, and what the runtime holds beside objects and free pages.
func heapSizes() (live, overhead int64) {
	samples := []metrics.Sample{
		{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/total:bytes"},
		{Name: "/memory/classes/heap/released:bytes"}, {Name: "/memory/classes/heap/free:bytes"}, {Name: "/memory/classes/heap/objects:bytes"},
	}
	metrics.Read(samples)
	size := func(i int) int64 { return int64(samples[i].Value.Uint64()) }
	return size(0), size(1) - size(2) - size(3) - size(4)
}
