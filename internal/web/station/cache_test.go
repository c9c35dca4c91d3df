package station

import (
	"errors"
	"slices"
	"testing"
)

func TestTheCacheDropsNothingThatIsInUse(t *testing.T) {
	var events []string
	c := newCache[string](1, func(string) int { return 1 }, func(v string) { events = append(events, "drop "+v) })
	use := func(key string, err error) func() {
		_, done, _ := c.use(key, func() (string, error) {
			events = append(events, "load "+key)
			return key, err
		})
		return done
	}
	use("a", nil)()
	held := use("a", nil)
	use("b", errors.New("a passing fault"))
	use("b", nil)()
	held()
	c.clear()
	if want := []string{"load a", "load b", "load b", "drop a", "drop b"}; !slices.Equal(events, want) {
		t.Errorf("got %v", events)
	}
}

func TestTheCacheIsBoundedByWeight(t *testing.T) {
	var dropped []int
	c := newCache[int](100, func(v int) int { return v }, func(v int) { dropped = append(dropped, v) })
	for _, weight := range []int{10, 20, 30, 10, 60, 500} {
		_, done, _ := c.use(weight, func() (int, error) { return weight, nil })
		done()
	}
	// The last one stays, or nothing so large could be shown at all.
	if !slices.Equal(dropped, []int{20, 30, 10, 60}) {
		t.Errorf("dropped: %v", dropped)
	}
}
