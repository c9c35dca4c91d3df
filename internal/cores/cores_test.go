package cores

import (
	"runtime"
	"sync/atomic"
	"testing"
)

func onFourCores(t *testing.T) {
	before := runtime.GOMAXPROCS(4)
	t.Cleanup(func() { runtime.GOMAXPROCS(before) })
}

func TestInOrderYieldsEachIndexAfterItsCall(t *testing.T) {
	onFourCores(t)
	for _, n := range []int{0, 1, 7, 5000} {
		calls, next := make([]int, n), 0
		for i := range InOrder(n, 2, func(i int) { calls[i]++ }) {
			if i != next || calls[i] != 1 {
				t.Fatalf("of %d, index %d came in place %d after %d calls", n, i, next, calls[i])
			}
			next++
		}
		if next != n {
			t.Errorf("%d of %d were yielded", next, n)
		}
	}
}

func TestNoCallOutlivesALoopThatIsLeft(t *testing.T) {
	onFourCores(t)
	var running atomic.Int64
	for range InOrder(5000, 1, func(int) {
		running.Add(1)
		runtime.Gosched()
		running.Add(-1)
	}) {
		break
	}
	if n := running.Load(); n != 0 {
		t.Errorf("%d calls still run", n)
	}
}

func TestAHelpersPanicComesBackToTheCaller(t *testing.T) {
	onFourCores(t)
	defer func() {
		if cause := recover(); cause != "broken" {
			t.Errorf("recovered %v", cause)
		}
	}()
	// Each call waits for the other, so one of them is a helper's.
	var started atomic.Int64
	Each(2, 1, func(int) {
		for started.Add(1); started.Load() < 2; {
			runtime.Gosched()
		}
		panic("broken")
	})
}
