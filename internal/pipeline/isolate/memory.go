package isolate

import (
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

// settingsFor leaves it to the limit to hold a large heap. Only that makes the runtime hand back all that it has
// freed, and it also holds a heap that has leapt since the last collection.
func settingsFor(live, overhead int64) settings {
	const smallRoom, mostPercent, leastLimit, huge = 48 << 20, 1000, 385 << 20, 512 << 20
	// A huge heap would be marked too often with so little room. The runtime aims 3% short of a limit.
	room := max(live/25, (live-huge)/4)
	limit := overhead + (live+room)*103/100
	return settings{int(min(max(100*smallRoom/max(live, 1), 100), mostPercent)), max(limit, leastLimit)}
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
