package relation

import "github.com/crossfoot/crossfoot/internal/print/lexicon"

// State says what stands in a cell.
type State uint8

// Blank and Nil count as zero. Unknown is anything else that is not a quantity:
// a sum with one in it fails only if its known parts exceed the total.
const (
	Blank State = iota
	Nil
	Number
	Unknown
)

// Entry is one cell. Value and Step, the worth of its last digit, are multiples
// of 1/Grid.One.
type Entry struct {
	Value, Step int64
	State       State
	Percent     bool
	// Unread says that an Unknown stands where a figure should.
	Unread bool
}

// Line is a row or a column.
type Line struct {
	// Key is the folded label, which is the same for lines of the same name.
	Key  string
	Role lexicon.Role
	// Group counts the section headings before the line, and Heading is the Key of
	// the last of them.
	Group   int
	Heading string
	Indent  int
	// Marked says that a rule or bold type sets the line off.
	Marked bool
	// Unnamed says that the line has no label, though most others have.
	Unnamed bool
	// Usual says that lines like it are sums elsewhere in the document, or that it
	// stands under the heading "Total".
	Usual bool
	// Plain says that the line is known not to be a total.
	Plain bool
	// Percentage is a rate that the label names, as in "VAT 19%".
	Percentage float64
}

// Grid is the figures of a table, row by row.
type Grid struct {
	Rows, Cols []Line
	Entries    []Entry
	// One is the Value of the number 1.
	One int64
	// Scaled says that a note such as "in thousands" declares rounding.
	Scaled bool

	// exact holds the steps whose sums are known to have no rounding.
	exact map[int64]bool
	// percentRows and percentCols mark the lines that Find saw to be mostly percentages.
	percentRows, percentCols []bool
}

// axis is a view of the grid in which lines are rows, or across, columns.
type axis struct {
	*Grid
	across             bool
	lines, lanes       []Line
	lineStep, laneStep int
	// filled lists the lines that hold figures.
	filled []int
	// percent marks the lines that are mostly percentages.
	percent []bool
	// derived marks the lines that were found to be sums of others.
	derived []bool
	// sumOf holds the parts of those lines.
	sumOf map[int][]part
	// masked marks the lines that take no part in sums, such as a running balance.
	masked []bool
	other  *axis
}

func (s *Grid) axes() (down, across *axis) {
	down = &axis{Grid: s, lines: s.Rows, lanes: s.Cols, lineStep: len(s.Cols), laneStep: 1}
	across = &axis{Grid: s, across: true, lines: s.Cols, lanes: s.Rows, lineStep: 1, laneStep: len(s.Cols)}
	down.other, across.other = across, down
	down.survey()
	across.survey()
	s.percentRows, s.percentCols = down.percent, across.percent
	return down, across
}

func (a *axis) survey() {
	n := len(a.lines)
	a.percent, a.derived, a.masked = make([]bool, n), make([]bool, n), make([]bool, n)
	for line := range n {
		figures, nils, percents := 0, 0, 0
		for lane := range a.lanes {
			if e := a.entry(line, lane); e.State == Number || e.State == Nil || e.Unread && !a.across {
				figures++
				if e.Percent {
					percents++
				} else if e.State == Nil {
					nils++
				}
			}
		}
		if figures > 0 {
			a.filled = append(a.filled, line)
		}
		a.percent[line] = 2*percents > figures-nils || a.lines[line].Role.Has(lexicon.Share) && a.lines[line].Percentage == 0
	}
}

func (a *axis) at(line, lane int) int       { return line*a.lineStep + lane*a.laneStep }
func (a *axis) entry(line, lane int) *Entry { return &a.Entries[a.at(line, lane)] }

// totalled reports whether a line's label calls it a total.
func (a *axis) totalled(line int) bool {
	return !a.lines[line].Plain && a.lines[line].Role.Has(lexicon.Total|lexicon.Subtotal)
}

func (a *axis) carried(line int) bool {
	return !a.across && !a.lines[line].Plain && a.lines[line].Role.Has(lexicon.Carried)
}

// rate reports whether a line holds figures that are not usually added up.
func (a *axis) rate(line int) bool {
	return a.percent[line] || a.lines[line].Role.Has(lexicon.Rate|lexicon.Mean)
}

func abs(v int64) int64 { return max(v, -v) }
