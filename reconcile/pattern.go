package reconcile

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/reconcile/internal/relation"
)

// pattern is what the figures of a column have in common.
type pattern struct {
	// numeric says that nearly all the cells are quantities.
	numeric bool
	figures int
	// negative and padded count its figures with a minus, and with a nought before them.
	negative, padded int
	// step is that of nearly all the quantities, or 0.
	step int64
	// ceiling is the power of ten above the figures of a long column, where all but one
	// have the same number of digits. Otherwise it is 0.
	ceiling int64
}

func (a *audit) patternOf(col int) pattern {
	const fewest, long = 4, 20
	steps, widths, figures, words, garbled := map[int64]int{}, map[int]int{}, 0, 0, 0
	negative, padded := 0, 0
	for s := range a.column(col) {
		if e := a.grid.Entries[s.Row*a.width+col]; e.State == relation.Number {
			figures, steps[e.Step], negative = figures+1, steps[e.Step]+1, negative+count(e.Value < 0)
			widths[len(strconv.FormatInt(abs(e.Value)/a.grid.One, 10))]++
		}
		garbled, padded = garbled+count(isGarbled(s)), padded+count(s.figure.Padded())
		words += count(s.figure.Kind == figure.Words && !isGarbled(s) || s.key)
	}
	p := pattern{figures: figures, negative: negative, padded: padded, numeric: figures >= fewest && figures >= 2*words && figures >= garbled}
	for step, n := range steps {
		if p.numeric && 4*n >= 3*figures {
			p.step = step
		}
	}
	for width, n := range widths {
		if figures >= long && n >= figures-1 {
			p.ceiling = int64(math.Pow10(width)) * a.grid.One
		}
	}
	return p
}

// markMisfits finds the scanned cells that do not look like their column. The
// readers see a page before its columns are known, and may have missed them.
func (a *audit) markMisfits() {
	a.patterns = make([]pattern, a.width)
	if !a.scanned {
		return
	}
	for col := range a.patterns {
		a.patterns[col] = a.patternOf(col)
	}
	// What stands above the first figure is a heading or a unit.
	first := slices.IndexFunc(a.grid.Entries, func(e relation.Entry) bool { return e.State == relation.Number })
	for at := max(first, 0) / a.width * a.width; at < len(a.slots); at++ {
		s := &a.slots[at]
		if s.Cell == nil || !s.Scanned || s.Review != nil || s.key || a.isHeader(s.Row) {
			continue
		}
		p := a.patterns[s.Col]
		s.misfit = p.figures > 0 && s.figure.Kind == figure.Words && figure.RunTogether(s.Text) ||
			p.numeric && s.ColSpan <= 1 && (a.hasOddStep(at) || p.oddStart(s) || (isGarbled(s) || isStrayWord(s)) && !a.holdsHeadings(s.Row))
	}
}

// holdsHeadings reports whether a row has words, and no figure, in the columns of figures.
func (a *audit) holdsHeadings(row int) bool {
	words := 0
	for col, s := range a.row(row) {
		if a.grid.Entries[row*a.width+col].State == relation.Number {
			return false
		}
		words += count(a.patterns[col].numeric && s.Cell != nil && s.figure.Kind == figure.Words && !isGarbled(&s))
	}
	return words > 1
}

func isGarbled(s *slot) bool { return s.figure.Kind == figure.Words && figure.Garbled(s.Text) }

// isStrayWord reports whether a short text that is no plain print may be a figure.
func isStrayWord(s *slot) bool {
	const longest = 6
	return s.figure.Kind == figure.Words && s.Col > 0 && s.ReadConfidence < plainlyPrinted && len(s.Text) <= longest
}

// oddStart reports whether a figure that is not certain starts with a minus or a nought, as hardly any other of its column does.
// The minus may be a speck or a scrap of a rule, and the nought a 6, 8 or 9.
func (p pattern) oddStart(s *slot) bool {
	const rare, certain = 8, 0.999
	unsigned, minus := strings.CutPrefix(s.Text, "-")
	return s.ReadConfidence < certain &&
		(minus && rare*p.negative <= p.figures && slices.Contains(s.Suggestions, unsigned) || s.figure.Padded() && rare*p.padded <= p.figures)
}

// hasOddStep reports whether a figure has other decimals than its column, and than
// the rest of its row, which may be a rate or an amount per share.
func (a *audit) hasOddStep(at int) bool {
	e, usual := a.grid.Entries[at], a.patterns[at%a.width].step
	if e.State != relation.Number || usual == 0 || e.Step == usual || e.Value == 0 || e.Percent || max(e.Step, usual) > a.grid.One {
		return false
	}
	if e.Step < usual && 1000*e.Step != a.grid.One && a.slots[at].ReadConfidence >= plainlyPrinted {
		return false // points get lost and are taken for commas, but seldom appear
	}
	alike, others := 0, 0
	for col, p := range a.patterns {
		if other := a.grid.Entries[at-at%a.width+col]; col != at%a.width && other.State == relation.Number && p.step != 0 {
			others, alike = others+1, alike+count(other.Step != p.step)
		}
	}
	return alike == 0 && (others > 0 || a.slots[at].ReadConfidence < 0.999) || 3*alike < others
}

// excuseMisfits lets a figure have other decimals than its column where a sum or a
// mean shows that its point is in the right place.
func (a *audit) excuseMisfits() {
	for at := range a.slots {
		s, e := &a.slots[at], a.grid.Entries[at]
		if !s.misfit || s.RepairedFrom != "" || s.ReadConfidence < plainlyPrinted {
			continue
		}
		e.Value /= 10
		s.misfit = !slices.ContainsFunc(a.uses.of(at), func(i int32) bool {
			return a.relations[i].Fit != relation.Miss && a.grid.TestWith(&a.relations[i], at, e).Fit == relation.Miss
		})
	}
}

// marked reports whether a figure has a footnote mark, which may be a speck.
func (s *slot) marked() bool { return s.Mark != "" || strings.ContainsAny(s.Text, "*†‡") }

func (s *slot) doubts() []page.Doubt {
	if s.misfit && s.RepairedFrom == "" && !slices.Contains(s.Doubts, page.BreaksPattern) {
		return append(slices.Clone(s.Doubts), page.BreaksPattern)
	}
	return s.Doubts
}
