// Package cores spreads the work on one long document over the machine's cores.
// Short work stays on the caller's goroutine, so a batch of small files pays nothing.
package cores

import (
	"iter"
	"runtime"
	"sync"
	"sync/atomic"
)

// InOrder calls do with every index below n, and yields each index, in order, once its call
// is done. So the loop's body runs beside the calls for later indexes. least is the fewest
// calls that are worth a core. A panic comes back to the caller, who may be able to recover.
func InOrder(n, least int, do func(i int)) iter.Seq[int] {
	return func(yield func(int) bool) {
		helpers := min(runtime.GOMAXPROCS(0), n/least) - 1
		if helpers <= 0 {
			for i := range n {
				if do(i); !yield(i) {
					return
				}
			}
			return
		}
		t := &team{do: do, done: make([]bool, n), reports: make(chan report, n)}
		defer t.stop()
		for range helpers {
			t.helpers.Go(t.help)
		}
		for i := range n {
			if t.await(i); !yield(i) {
				return
			}
		}
	}
}

// Each is [InOrder] with nothing to do in order.
func Each(n, least int, do func(i int)) {
	for range InOrder(n, least, do) {
		continue
	}
}

// team is the caller's goroutine and its helpers. Only the caller touches done.
type team struct {
	do      func(i int)
	next    atomic.Int64
	done    []bool
	reports chan report
	helpers sync.WaitGroup
}

// report says that a helper's call is done, or how to repeat its panic.
type report struct {
	index int
	raise func()
}

func (t *team) claim() (i int, ok bool) {
	i = int(t.next.Add(1)) - 1
	return i, i < len(t.done)
}

func (t *team) help() {
	defer func() {
		if cause := recover(); cause != nil {
			t.reports <- report{raise: func() { panic(cause) }}
		}
	}()
	for i, ok := t.claim(); ok; i, ok = t.claim() {
		t.do(i)
		t.reports <- report{index: i}
	}
}

// await makes calls of its own while it waits for one.
func (t *team) await(wanted int) {
	for !t.done[wanted] {
		if len(t.reports) == 0 {
			if i, ok := t.claim(); ok {
				t.do(i)
				t.done[i] = true
				continue
			}
		}
		r := <-t.reports
		if r.raise != nil {
			r.raise()
		}
		t.done[r.index] = true
	}
}

func (t *team) stop() {
	t.next.Store(int64(len(t.done)))
	t.helpers.Wait()
}
