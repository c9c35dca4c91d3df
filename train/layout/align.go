package main

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/crossfoot/crossfoot/internal/print/wording"
	"github.com/crossfoot/crossfoot/page"
)

// key is a text without what readers and labellers write differently.
func key(text string) string { return wording.Key(norm.NFKC.String(text)) }

// aligner finds the words of a page that true cells are made of. The truth has no positions, so it
// starts from the texts that occur only once, and spreads along their rows and columns.
type aligner struct {
	*lesson
	// keys are those of the words, and texts those of the cells, less what was found so far.
	keys, texts []string
	// rows and cols bound the words that were found, by table and index.
	rows, cols map[[2]int]page.Box
}

// align sets Word.Cell, and reports whether nearly all the cells were found.
func (l *lesson) align(texts []string) bool {
	a := &aligner{lesson: l, keys: make([]string, len(l.Words)), rows: map[[2]int]page.Box{}, cols: map[[2]int]page.Box{}}
	l.inLines()
	for i := range l.Words {
		l.Words[i].Cell, a.keys[i] = unknown, key(l.Words[i].Text)
	}
	letters := 0
	for _, text := range texts {
		a.texts, letters = append(a.texts, key(text)), letters+len(key(text))
	}
	a.anchor()
	for _, reach := range []float64{0.5, 0.5, 2, 2, 4, 8} {
		a.spread(reach)
	}
	missing := len(strings.ReplaceAll(strings.Join(a.texts, ""), found, ""))
	if !l.partial {
		a.settleRest(texts)
	} else if len(l.Tagged) > 0 && l.Tagged[len(l.Tagged)-1].Table == 1 {
		a.widenToRows()
	}
	return l.partial || 6*missing <= letters
}

// found takes the place of what was found in a cell's text.
const found = "|"

// inLines puts the words in reading order.
func (l *lesson) inLines() {
	slices.SortStableFunc(l.Words, func(a, b page.Word) int { return cmp.Compare(a.Box.MidY(), b.Box.MidY()) })
	for from, to := 0, 1; from < len(l.Words); to++ {
		if to == len(l.Words) || l.Words[to].Box.MidY() > l.Words[from].Box.MidY()+l.Words[from].Box.Height()/2 {
			slices.SortStableFunc(l.Words[from:to], func(a, b page.Word) int { return cmp.Compare(a.Box.X0, b.Box.X0) })
			from = to
		}
	}
}

// anchor pairs the runs of three words, or else the longer words, that occur once on the page and once in the cells.
func (a *aligner) anchor() {
	var stream strings.Builder
	var owner []int
	for c, text := range a.texts {
		stream.WriteString(text)
		owner = append(owner, slices.Repeat([]int{c}, len(text))...)
	}
	printed, all := strings.Join(a.keys, ""), stream.String()
	said := slices.DeleteFunc(indexes(len(a.keys)), func(i int) bool { return a.keys[i] == "" })
	for n := 0; n+2 < len(said); n++ {
		run := a.keys[said[n]] + a.keys[said[n+1]] + a.keys[said[n+2]]
		at := strings.Index(all, run)
		if len(run) < 5 || at < 0 || strings.LastIndex(all, run) != at || strings.Count(printed, run) > 1 {
			continue
		}
		for _, i := range said[n : n+3] {
			if a.Words[i].Cell == unknown && strings.Contains(a.texts[owner[at]], a.keys[i]) {
				a.give(i, owner[at])
			}
			at += len(a.keys[i])
		}
	}
	for i, k := range a.keys {
		if at := strings.Index(all, k); len(k) > 3 && at >= 0 && a.Words[i].Cell == unknown && strings.LastIndex(all, k) == at &&
			strings.Count(printed, k) == 1 && strings.Contains(a.texts[owner[at]], k) {
			a.give(i, owner[at])
		}
	}
}

func indexes(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

func (a *aligner) give(word, cell int) {
	w, c := &a.Words[word], &a.Tagged[cell]
	w.Cell, c.Box = cell+1, c.Box.Union(w.Box)
	if k := a.keys[word]; k != "" {
		a.texts[cell] = strings.Replace(a.texts[cell], k, found, 1)
	}
	if row := [2]int{c.Table, c.Row}; c.RowSpan == 1 {
		a.rows[row] = a.rows[row].Union(w.Box)
	}
	if col := [2]int{c.Table, c.Col}; c.ColSpan == 1 {
		a.cols[col] = a.cols[col].Union(w.Box)
	}
}

// guessed is what it adds, in heights of a word, that a cell's row or column is known only by its neighbours.
const guessed = 1.0

// off is how far a stretch lies from some rows or columns, or from between their neighbours.
func off(known map[[2]int]page.Box, table, first, span int, b page.Box, along func(page.Box) (from, to float64)) float64 {
	from, to := along(b)
	unit := max(min(b.Height(), 2*b.Width()), b.Height()/2, 1e-3)
	var own page.Box
	for i := range span {
		own = own.Union(known[[2]int{table, first + i}])
	}
	if lo, hi := along(own); own != (page.Box{}) {
		return max(lo-(from+to)/2, (from+to)/2-hi, 0) / unit
	}
	before, after := known[[2]int{table, first - 1}], known[[2]int{table, first + span}]
	_, lo := along(before)
	hi, _ := along(after)
	switch mid := (from + to) / 2; {
	case before == page.Box{} && after == page.Box{}, before != page.Box{} && mid < lo, after != page.Box{} && mid > hi:
		return math.Inf(1)
	case before == page.Box{}:
		return guessed + (hi-to)/unit/2
	case after == page.Box{}:
		return guessed + (from-lo)/unit/2
	}
	return guessed
}

func (a *aligner) distance(w *page.Word, c *page.TaggedCell) float64 {
	dy := off(a.rows, c.Table, c.Row, c.RowSpan, w.Box, func(b page.Box) (float64, float64) { return b.Top, b.Bottom })
	dx := off(a.cols, c.Table, c.Col, c.ColSpan, w.Box, func(b page.Box) (float64, float64) { return b.X0, b.X1 })
	return dy + dx/2
}

// spread gives the words to the nearest cells that still lack their texts.
func (a *aligner) spread(reach float64) {
	type pair struct {
		word, cell int
		distance   float64
	}
	var pairs []pair
	open := slices.DeleteFunc(indexes(len(a.texts)), func(c int) bool { return strings.Trim(a.texts[c], found) == "" })
	for i, k := range a.keys {
		if k == "" || a.Words[i].Cell != unknown {
			continue
		}
		for _, c := range open {
			if !strings.Contains(a.texts[c], k) || a.partial && reach > 2 {
				continue
			}
			// A word that is all that a cell lacks goes before one that is a part of it.
			if d := a.distance(&a.Words[i], &a.Tagged[c]); d < reach {
				pairs = append(pairs, pair{i, c, d - 0.3*float64(len(k))/float64(len(a.texts[c]))})
			}
		}
	}
	slices.SortStableFunc(pairs, func(x, y pair) int { return cmp.Compare(x.distance, y.distance) })
	for _, p := range pairs {
		if a.Words[p.word].Cell == unknown && strings.Contains(a.texts[p.cell], a.keys[p.word]) {
			a.give(p.word, p.cell)
		}
	}
}

// widenToRows gives a page's only table the plain words at the height of its known figures, in no row or column.
func (a *aligner) widenToRows() {
	var box page.Box
	for _, c := range a.Tagged {
		box = box.Union(c.Box)
	}
	a.Tagged = append(a.Tagged, page.TaggedCell{Table: 1, Band: headerUnknown})
	for i := range a.Words {
		if w := &a.Words[i]; w.Cell == unknown && len(w.Doubts) == 0 && w.Box.MidY() > box.Top && w.Box.MidY() < box.Bottom {
			w.Cell = len(a.Tagged)
		}
	}
}

// settleRest gives signs and dashes to the cells where they stand, and marks what lies outside all tables.
func (a *aligner) settleRest(texts []string) {
	bounds := map[int]page.Box{}
	for _, c := range a.Tagged {
		bounds[c.Table] = bounds[c.Table].Union(c.Box)
	}
	lacking := strings.Join(a.texts, found)
	for i := range a.Words {
		w := &a.Words[i]
		if w.Cell != unknown {
			continue
		}
		near, within := false, false
		for _, b := range bounds {
			near, within = near || b.Grow(3*w.Box.Height(), 2*w.Box.Height()).Intersect(w.Box).Area() > 0, within || b.Contains(w.Box.MidX(), w.Box.MidY())
		}
		best, least := -1, guessed
		for c := 0; c < len(texts) && near && a.keys[i] == "" && w.Text != ""; c++ {
			if strings.Contains(texts[c], w.Text) {
				if d := a.distance(w, &a.Tagged[c]); d < least {
					best, least = c, d
				}
			}
		}
		if next := i + 1; near && next < len(a.Words) && a.Words[next].Cell > inNoTable && w.Text != "" && strings.HasPrefix(texts[a.Words[next].Cell-1], w.Text) {
			best = a.Words[next].Cell - 1 // a sign that stands nearer to the figure before
		}
		switch {
		case best >= 0:
			w.Cell = best + 1
		case !within && (!near || a.keys[i] != "" && !strings.Contains(lacking, a.keys[i]) && (!w.Scanned || len(w.Doubts) == 0)):
			w.Cell = inNoTable
		}
	}
}
