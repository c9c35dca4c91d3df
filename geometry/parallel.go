package geometry

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// pagesEach is the fewest pages that are worth a goroutine.
const pagesEach = 8

// inParallel calls do with each index below n, on as many cores as pay. A panic
// comes back to the caller, who may be able to recover from it.
func inParallel(n int, do func(i int)) {
	var next atomic.Int64
	work := func() {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			do(i)
		}
	}
	var helpers sync.WaitGroup
	panics := make(chan func(), runtime.GOMAXPROCS(0))
	for range min(cap(panics), n/pagesEach) - 1 {
		helpers.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					panics <- func() { panic(cause) }
				}
			}()
			work()
		})
	}
	work()
	helpers.Wait()
	if len(panics) > 0 {
		(<-panics)()
	}
}
