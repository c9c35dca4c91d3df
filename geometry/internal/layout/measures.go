package layout

// The lengths that all stages share, in ems.
const (
	// hair is less than any gap that shows.
	hair = 0.01
	// graze is how far print may reach over a rule or into the next line, and still keep to its side.
	graze = 0.25
	// touching is how far short a rule may stop of one that it meets.
	touching = 0.4
	// padding is the usual white space between a cell's print and its rule.
	padding = 0.6
	// near is how far from a table its caption, its notes and other things that go with it stand.
	near = 3
	// farRow is how far from a table a line of amounts that are set as its own is taken for a row of it. Further down, it must fill every column.
	farRow = 2 * near
)

// slack is how far apart the ends of rules may lie that were drawn alike.
func (s *scene) slack() float64 {
	if s.scanned {
		return 2 * padding * s.em
	}
	return touching * s.em
}

// inLine reports whether two edges or baselines were set flush with each other.
func (s *scene) inLine(a, b float64) bool { return abs(a-b) < graze*s.slack() }
