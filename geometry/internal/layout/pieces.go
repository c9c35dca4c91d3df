package layout

import (
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/page"
)

func digits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

// insideAmounts reports whether gutter i cuts figures in two: it is a ledger's rule between thousands or
// before the cents, or it parts a column of signs from its figures.
func (g *guttering) insideAmounts(i int) bool {
	pairs, cut, signs, plus := 0, 0, 0, 0
	for _, line := range g.tokens[g.head:] {
		left, right := within(line, g.edge(i-1), g.edge(i)), within(line, g.edge(i), g.edge(i+1))
		if len(left) == 0 || len(right) == 0 || right[0].kind != numeral || left[0].kind == text {
			continue
		}
		a, b := left[len(left)-1].Text, right[0].Text
		pairs, cut = pairs+1, cut+one(figure.Tied(a, b))
		signs, plus = signs+one(len(left) == 1 && (a == "+" || figure.Minus(a))), plus+one(a == "+")
	}
	ledger := g.gutters[i].ruled > 0 && i > 0 && cut >= leastLeftOut && 3*cut > pairs
	return ledger || plus >= leastLeftOut && 4*signs > 3*pairs && g.sideAfter(i-1).ownHeads*g.sideAfter(i).ownHeads == 0
}

// twoAmounts reports whether two neighbours each have a separator, and so are no figure and its note or its thousands.
func twoAmounts(a, b *page.Word) bool {
	whole := func(w *page.Word) bool {
		return strings.ContainsAny(strings.Trim(w.Text, ".,"), ".,") && amount(w.Text)
	}
	return whole(a) && whole(b) && opening(b.Text) != 1 && !b.Raised && !b.Lowered && !strings.HasPrefix(b.Text, "±")
}

// pieced gives the amount that a ledger's rules have cut into the phrases of a cell.
func pieced(phrases []*phrase) (string, bool) {
	whole := ""
	for i, p := range phrases {
		if len(p.words) > 1 || i > 0 && (p.box.X0 < phrases[i-1].box.MidX() || !figure.Tied(phrases[i-1].text, p.text)) {
			return "", false
		}
		whole += p.text
	}
	return whole, len(phrases) > 1 && amount(whole)
}
