package stitch

import (
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/geometry/internal/grids"
	"github.com/crossfoot/crossfoot/internal/print/wording"
	"github.com/crossfoot/crossfoot/page"
)

// repeatedHeader counts the first rows of head that repeat the header of first.
// It compares words, not cells, since the two may have been cut differently.
func repeatedHeader(first, head *grids.Part) int {
	depth := first.Header
	if depth == 0 && first.Rows[0].Figures() == 0 && len(first.Rows[0].Filled()) > 1 {
		depth = 1
	}
	want := keysOf(first.Rows[:depth])
	if len(want) == 0 {
		return 0
	}
	scanned := grids.Scanned(grids.WordsOf(first.Rows[:depth])) || grids.Scanned(grids.WordsOf(head.Rows[:1]))
	best, rows := 0.0, 0
	for n := 1; n <= min(len(head.Rows), depth+2); n++ {
		if share := sameWords(want, keysOf(head.Rows[:n]), scanned); share > best {
			best, rows = share, n
		}
	}
	if best < 0.6 || best < 0.85 && !scanned && head.Cols() > first.Cols() || reordered(&first.Rows[depth-1], &head.Rows[rows-1]) {
		return 0
	}
	// Further rows of words that both pages start with are headings too.
	for rows == depth && rows < min(len(head.Rows), len(first.Rows)) && sameHeadings(&first.Rows[rows], &head.Rows[rows], scanned) && rows < head.Header {
		rows, depth = rows+1, depth+1
	}
	return rows
}

// reordered reports whether two rows have headings in common that stand in another order.
// Joining their tables would put figures under the wrong ones.
func reordered(a, b *grids.Row) bool {
	places := func(row *grids.Row, key string) []int {
		return slices.DeleteFunc(row.Filled(), func(c int) bool { return wording.Key(row.Cells[c].Text) != key })
	}
	last := -1
	for _, c := range a.Filled() {
		key := wording.Key(a.Cells[c].Text)
		if at := places(b, key); len(key) > 1 && len(at) == 1 && len(places(a, key)) == 1 {
			if at[0] < last {
				return true
			}
			last = at[0]
		}
	}
	return false
}

func sameHeadings(a, b *grids.Row, scanned bool) bool {
	return a.Figures() == 0 && len(a.Filled()) > 1 && wording.Same(a.Text(), b.Text(), scanned)
}

// keysOf lists the rows' words, without "continued" notes.
func keysOf(rows []grids.Row) []string {
	var keys []string
	for _, row := range rows {
		for _, c := range row.Filled() {
			text, _ := wording.Continued(wording.OneLine(row.Cells[c].Text))
			for word := range strings.FieldsSeq(text) {
				if key := wording.Key(word); key != "" {
					keys = append(keys, key)
				}
			}
		}
	}
	return keys
}

// sameWords is the share of two headers' words that both have. One may leave
// words out, but if each has a word that the other lacks they are different
// headers. In a scan that holds only for years, and for words in numbers.
func sameWords(a, b []string, scanned bool) float64 {
	if strings.Join(a, "") == strings.Join(b, "") {
		return 1
	}
	all := float64(len(a) + len(b))
	a, b = unmatched(a, b, func(x, y string) bool { return x == y })
	if scanned {
		a, b = unmatched(a, b, func(x, y string) bool { return !wording.Year(x) && wording.Likeness(x, y) >= 0.6 })
	}
	share := 1 - float64(len(a)+len(b))/all
	if len(a) > 0 && len(b) > 0 && (!scanned || share < 0.7 || slices.ContainsFunc(a, wording.Year) && slices.ContainsFunc(b, wording.Year)) {
		return 0
	}
	return share
}

// unmatched pairs words off, and returns those of each list that are left.
func unmatched(a, b []string, same func(x, y string) bool) (restA, restB []string) {
	restB = slices.Clone(b)
	for _, x := range a {
		if at := slices.IndexFunc(restB, func(y string) bool { return same(x, y) }); at >= 0 {
			restB = slices.Delete(restB, at, at+1)
		} else {
			restA = append(restA, x)
		}
	}
	return restA, restB
}

// anchor is where one word of a header stands on two pages.
type anchor struct{ from, to float64 }

// anchors pairs the words that occur once in each of two headers, from the left.
func anchors(a, b []grids.Row) []anchor {
	once := func(rows []grids.Row) map[string][]page.Box {
		boxes := map[string][]page.Box{}
		for _, w := range grids.WordsOf(rows) {
			boxes[wording.Key(w.Text)] = append(boxes[wording.Key(w.Text)], w.Box)
		}
		return boxes
	}
	var pairs []anchor
	others := once(b)
	for key, boxes := range once(a) {
		if key != "" && len(boxes) == 1 && len(others[key]) == 1 {
			pairs = append(pairs, anchor{boxes[0].MidX(), others[key][0].MidX()})
		}
	}
	slices.SortFunc(pairs, func(x, y anchor) int { return slices.Compare([]float64{x.from, x.to}, []float64{y.from, y.to}) })
	return pairs
}

// headerShift is how far the first repeated heading has moved to the right.
func headerShift(first, head *grids.Part, repeated int) float64 {
	if pairs := anchors(first.Rows[:max(first.Header, 1)], head.Rows[:repeated]); len(pairs) > 0 {
		return pairs[0].to - pairs[0].from
	}
	return head.Box.X0 - first.Box.X0
}
