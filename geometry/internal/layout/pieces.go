package layout

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/page"
)

func digits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

// insideAmounts reports whether gutter i cuts figures in two: it is a ledger's rule between thousands or before
// the cents, it parts the boxes of a form that has one for each digit, or it parts a column of signs from its figures.
func (g *guttering) insideAmounts(i int) bool {
	pairs, tied, grouped, noughts, signs, plus, lacking := 0, 0, 0, 0, 0, 0, 0
	for _, line := range g.tokens[g.head:] {
		left, right := within(line, g.edge(i-1), g.edge(i)), within(line, g.edge(i), g.edge(i+1))
		if len(left) == 0 || left[0].kind == text {
			continue
		}
		if len(right) == 0 || right[0].kind != numeral {
			lacking++
			continue
		}
		a, b := left[len(left)-1].Text, right[0].Text
		pairs, tied = pairs+1, tied+one(figure.Tied(a, b))
		grouped, noughts = grouped+one(figure.Grouped(a, b)), noughts+one(b != "" && b[0] == '0')
		signs, plus = signs+one(len(left) == 1 && (a == "+" || figure.Minus(a))), plus+one(a == "+")
	}
	left, right := g.sideAfter(i-1), g.sideAfter(i)
	shared := left.ownHeads*right.ownHeads == 0
	if plus >= leastLeftOut && float64(signs) > drawn*float64(pairs) && shared {
		return true
	}
	if g.gutters[i].ruled == 0 || i == 0 {
		return false
	}
	// Few amounts reach a ledger's first column.
	if pairs < leastLeftOut {
		return shared && left.valued < leastLeftOut && i+1 < len(g.gutters) && abs(g.edge(i+1)+g.edge(i-1)-2*g.edge(i)) < g.em && right.valued >= leastLeftOut && g.insideAmounts(i+1)
	}
	// No count starts with a nought, as a group of three may.
	thousands := shared && lacking == 0 && grouped == pairs && noughts > 0
	return tied >= leastLeftOut && 3*tied > pairs || thousands || shared && lacking == 0 && g.boxed(i-1) && g.boxed(i)
}

// boxed reports whether the column after gutter i is a box for one digit, in a run of them under one heading.
func (g *guttering) boxed(i int) bool {
	narrow := func(i int) bool {
		if i < 0 || i >= len(g.gutters) {
			return false
		}
		s := g.sideAfter(i)
		return s.body > 0 && s.single == s.body && s.valued == s.body && g.gutters[i].ruled > 0 && min(g.edge(i+1), g.box.X1)-g.edge(i) < narrowestBlank*g.em
	}
	first, last, headed := i, i, 0
	for narrow(first - 1) {
		first--
	}
	for narrow(last + 1) {
		last++
	}
	for c := first; c <= last; c++ {
		headed += one(g.sideAfter(c).ownHeads > 0)
	}
	// Marks and scores fill their columns alike, while amounts differ in length.
	return narrow(i) && last-first+1 >= leastLeftOut && g.head > 0 && 2*headed <= last-first+1 && g.sideAfter(first).body < g.sideAfter(last).body
}

// doubtStairs doubts the digits in a run of narrow boxes that each have a heading, if every row fills them from
// some box to the last, as amounts of several lengths do.
func (r *region) doubtStairs() {
	cells := r.grid.Cells
	digit := func(c int) bool {
		return r.cols[c].ruled && r.cols[c].length() < narrowestBlank*r.em && r.cols[c].longest == 1 && r.cols[c].figures == r.cols[c].filled
	}
	for first, last := 1, 0; first < len(r.cols); first = last + 2 {
		for last = first - 1; last+1 < len(r.cols) && digit(last+1); {
			last++
		}
		if last-first+1 < leastLeftOut {
			continue
		}
		in := func(c Cell) bool { return c.Row >= r.grid.Header && first <= c.Col && c.Col <= last }
		starts, filled := map[int]int{}, map[int]int{}
		for _, c := range cells {
			if in(c) {
				starts[c.Row], filled[c.Row] = min(cmp.Or(starts[c.Row], c.Col), c.Col), filled[c.Row]+1
			}
		}
		lengths, holes := map[int]bool{}, false
		for row, n := range filled {
			lengths[n], holes = true, holes || starts[row]+n <= last
		}
		for i, c := range cells {
			if in(c) && len(lengths) >= leastLeftOut && !holes {
				cells[i].Doubts = []page.Doubt{page.LayoutUnsure}
			}
		}
	}
}

// twoAmounts reports whether two neighbours are amounts, and no figure and its note or its thousands. The second has a separator.
func twoAmounts(a, b *packed.Word) bool {
	whole := func(w *packed.Word) bool {
		return strings.ContainsAny(strings.Trim(w.Text, ".,"), ".,") && amount(w.Text)
	}
	return whole(b) && (whole(a) || digits(a.Text) && !figure.Grouped(a.Text, b.Text)) && opening(b.Text) != 1 && !b.Raised && !b.Lowered && !strings.HasPrefix(b.Text, "±")
}

// mayBeOne reports whether two neighbours read well as one figure: as its thousands, its cents or its digits.
func mayBeOne(a, b *packed.Word) bool {
	if b.Box.X0-a.Box.X1 > nearSign*a.Size/2 {
		return false
	}
	cents := digits(a.Text) && digits(b.Text) && len(b.Text) == 2
	return cents || figure.Grouped(a.Text, b.Text) || figure.Tied(a.Text, b.Text) || digits(a.Text+b.Text) && (single(a) || single(b))
}

// pieced gives the amount that a ledger's rules or a form's boxes have cut into the words of a cell.
func pieced(phrases []*phrase) (string, bool) {
	if len(phrases) < 2 {
		return "", false
	}
	words := wordsOf([]*line{{phrases: phrases}})
	return joinedUp(words, count(words, single) == len(words))
}

// joinedUp gives the amount that some words make, if its separators tie them together or each is a digit in a box.
func joinedUp(words []*packed.Word, boxed bool) (whole string, ok bool) {
	for i, w := range words {
		if i > 0 && (w.Box.X0 < words[i-1].Box.MidX() || !boxed && !figure.Tied(words[i-1].Text, w.Text)) {
			return "", false
		}
		whole += w.Text
	}
	return whole, amount(whole)
}

// closeUp makes one number of scanned digits that a gap parts, if its column has others as long. Either way they
// are doubted, since one may be a speck or the mark of a note.
func (r *region) closeUp(c *Cell) {
	whole := strings.ReplaceAll(c.Text, " ", "")
	if !r.scanned || len(c.Words) < 2 || c.Col == 0 || !strings.Contains(c.Text, " ") || !r.cols[c.Col].numeric() || !digits(whole) || figure.Grouped(c.Words[0].Text, c.Words[1].Text) ||
		slices.ContainsFunc(c.Words, func(w *packed.Word) bool { return w.Raised }) {
		return
	}
	if c.Doubts = []page.Doubt{page.LayoutUnsure}; len(whole) <= r.cols[c.Col].longest {
		c.Text = whole
	}
}
