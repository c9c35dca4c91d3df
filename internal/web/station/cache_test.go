package station

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/crossfoot/crossfoot/internal/review"
)

func TestTheCacheDropsNothingThatIsInUse(t *testing.T) {
	var events []string
	c := newCache[string](1, func(v string) { events = append(events, "drop "+v) })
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

func TestAnAuditDrawsFromDocumentsByTheirFigures(t *testing.T) {
	items := []Item{{Tally: review.Tally{Unflagged: 9000}}, {}, {Tally: review.Tally{Unflagged: 1000}}}
	chance := rand.New(rand.NewPCG(1, 2))
	if got := deal(items, 1000, 10_000, chance); got[0]+got[2] != 1000 || got[2] < 70 || got[2] > 130 {
		t.Errorf("a sample is shared as %v", got)
	}
	if got := deal(items, 10_000, 10_000, chance); !slices.Equal(got, []int{9000, 0, 1000}) {
		t.Errorf("all figures are shared as %v", got)
	}
}
