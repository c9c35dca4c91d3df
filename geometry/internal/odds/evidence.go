package odds

import "math"

const (
	// steps is how finely a measure is kept.
	steps = 64
	// Far stands for a distance to something that is not there. No measure is kept beyond it.
	Far = 500
)

// Evidence is the measures for one question.
type Evidence struct {
	Names  []string
	Values []int16
	named  bool
	prefix string
}

// Reset empties the evidence for the next question. Only fitting needs the measures named.
func (e *Evidence) Reset(named bool) *Evidence {
	e.Names, e.Values, e.named = e.Names[:0], e.Values[:0], named
	return e
}

// Of puts a prefix before the names that follow.
func (e *Evidence) Of(prefix string) { e.prefix = prefix }

// Add notes a measure. One that is not a number counts as -1.
func (e *Evidence) Add(name string, value float64) {
	if math.IsNaN(value) {
		value = -1
	}
	e.keep(name, int16(math.Round(min(max(value, -Far), Far)*steps)))
}

func (e *Evidence) keep(name string, value int16) {
	if e.Values = append(e.Values, value); e.named {
		e.Names = append(e.Names, e.prefix+name)
	}
}

// Count notes how many there are of something.
func (e *Evidence) Count(name string, n int) { e.keep(name, int16(min(max(n, -Far), Far)*steps)) }

// Share notes a part of a whole, and -1 where there is no whole.
func (e *Evidence) Share(name string, part, whole int) {
	if whole == 0 {
		part, whole = -1, 1
	}
	e.Add(name, float64(part)/float64(whole))
}

// Is notes whether something holds.
func (e *Evidence) Is(name string, holds bool) {
	var value int16
	if holds {
		value = steps
	}
	e.keep(name, value)
}
