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
}

// Reset empties the evidence for the next question.
func (e *Evidence) Reset() *Evidence {
	e.Names, e.Values = e.Names[:0], e.Values[:0]
	return e
}

// Add notes a measure. One that is not a number counts as -1.
func (e *Evidence) Add(name string, value float64) {
	if math.IsNaN(value) {
		value = -1
	}
	e.Names, e.Values = append(e.Names, name), append(e.Values, int16(math.Round(min(max(value, -Far), Far)*steps)))
}

// Count notes how many there are of something.
func (e *Evidence) Count(name string, n int) { e.Add(name, float64(n)) }

// Share notes a part of a whole, and -1 where there is no whole.
func (e *Evidence) Share(name string, part, whole int) {
	if whole == 0 {
		part, whole = -1, 1
	}
	e.Add(name, float64(part)/float64(whole))
}

// Is notes whether something holds.
func (e *Evidence) Is(name string, holds bool) {
	value := 0.0
	if holds {
		value = 1
	}
	e.Add(name, value)
}
