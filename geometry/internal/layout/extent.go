package layout

import (
	"math"
	"slices"

	"github.com/crossfoot/crossfoot/page"
)

// extent is a stretch of one axis.
type extent struct{ from, to float64 }

func across(b page.Box) extent { return extent{b.X0, b.X1} }
func down(b page.Box) extent   { return extent{b.Top, b.Bottom} }

func (e extent) length() float64          { return e.to - e.from }
func (e extent) mid() float64             { return (e.from + e.to) / 2 }
func (e extent) overlap(o extent) float64 { return min(e.to, o.to) - max(e.from, o.from) }
func (e extent) has(x float64) bool       { return e.from <= x && x <= e.to }

// union counts the zero extent as none.
func (e extent) union(o extent) extent {
	if e == (extent{}) {
		return o
	}
	return extent{min(e.from, o.from), max(e.to, o.to)}
}

func abs(x float64) float64 { return math.Abs(x) }

// median sorts the values and gives the middle one, or zero of none.
func median(values []float64) float64 { return quantile(values, 0.5) }

// quantile sorts the values and gives the one that a share of them lie below, or zero of none.
func quantile(values []float64, share float64) float64 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return values[int(share*float64(len(values)))]
}

func count[T any](items []T, is func(T) bool) int {
	n := 0
	for _, item := range items {
		if is(item) {
			n++
		}
	}
	return n
}
