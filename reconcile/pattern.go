package reconcile

import (
	"slices"
	"strings"
	"unicode"

	"github.com/crossfoot/crossfoot/internal/figure"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/reconcile/internal/relation"
)

// pattern is what the figures of a column have in common.
type pattern struct {
	// numeric says that nearly all the cells are quantities.
	numeric bool
	// step is that of nearly all the quantities, or 0.
	step int64
}

func (a *audit) patternOf(col int) pattern {
	const fewest = 4
	steps, figures, words, garbled := map[int64]int{}, 0, 0, 0
	for s := range a.column(col) {
		if e := a.sheet.Entries[s.Row*a.width+col]; e.State == relation.Number {
			figures, steps[e.Step] = figures+1, steps[e.Step]+1
		}
		garbled += count(isGarbled(s))
		words += count(s.figure.Kind == figure.Words && !isGarbled(s) || s.key)
	}
	p := pattern{numeric: figures >= fewest && figures >= 2*words && figures >= garbled}
	for step, n := range steps {
		if p.numeric && 4*n >= 3*figures {
			p.step = step
		}
	}
	return p
}

// markMisfits finds the scanned cells that do not look like their column. The
// readers see a page before its columns are known, and may have missed them.
func (a *audit) markMisfits() {
	a.patterns = make([]pattern, a.width)
	if !slices.ContainsFunc(a.slots, func(s slot) bool { return s.Cell != nil && s.Scanned }) {
		return
	}
	for col := range a.patterns {
		a.patterns[col] = a.patternOf(col)
	}
	for at := range a.slots {
		s := &a.slots[at]
		if s.Cell != nil && s.Scanned && s.Review == nil && s.ColSpan <= 1 && !s.key && !a.isHeader(s.Row) {
			s.misfit = a.patterns[s.Col].numeric && (isGarbled(s) || a.hasOddStep(at))
		}
	}
}

// isGarbled reports whether a text is mostly digits and marks, yet no number. A
// range or a bound is printed so on purpose.
func isGarbled(s *slot) bool {
	if s.figure.Kind != figure.Words || strings.ContainsAny(s.Text, "<>≤≥±/") {
		return false
	}
	if from, to, ok := strings.Cut(strings.ReplaceAll(s.Text, "–", "-"), "-"); ok && figure.Parse(from).Kind == figure.Number && figure.Is(to) {
		return false
	}
	letters, digits := 0, 0
	for _, r := range s.Text {
		letters, digits = letters+count(unicode.IsLetter(r)), digits+count(unicode.IsDigit(r))
	}
	return letters == 0 && s.Text != "*" || letters < digits && letters < 2
}

// hasOddStep reports whether a figure has other decimals than its column, and than
// the rest of its row, which may be a rate or an amount per share.
func (a *audit) hasOddStep(at int) bool {
	e, usual := a.sheet.Entries[at], a.patterns[at%a.width].step
	if e.State != relation.Number || usual == 0 || e.Step == usual || e.Value == 0 || e.Percent || max(e.Step, usual) > a.sheet.One {
		return false
	}
	alike, others := 0, 0
	for col, p := range a.patterns {
		if other := a.sheet.Entries[at-at%a.width+col]; col != at%a.width && other.State == relation.Number && p.step != 0 {
			others, alike = others+1, alike+count(other.Step != p.step)
		}
	}
	return alike == 0 && (others > 0 || a.slots[at].ReadConfidence < 0.999) || 3*alike < others
}

func (s *slot) doubts() []page.Doubt {
	if s.misfit && s.RepairedFrom == "" && !slices.Contains(s.Doubts, page.BreaksPattern) {
		return append(slices.Clone(s.Doubts), page.BreaksPattern)
	}
	return s.Doubts
}
