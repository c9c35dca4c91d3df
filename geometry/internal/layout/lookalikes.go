package layout

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/crossfoot/crossfoot/geometry/internal/odds"
	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/internal/print/figure"
)

// noteLookalikes measures the marks of the things that line up as tables do: lists, contents, indexes, formulas, programs and columns of text.
func (r *region) noteLookalikes(e *odds.Evidence) {
	cells, words := r.grid.Cells, wordsOf(r.lines)
	stub := slices.DeleteFunc(slices.Clone(cells), func(c Cell) bool { return c.Col > 0 })
	marks := stub[:len(stub)*one(r.mayBeList())]
	lines := func(name string, has func(l *line) bool) { e.Share(name, count(r.lines, has), len(r.lines)) }
	e.Share("markers", count(marks, func(c Cell) bool { return marker(c.Text) || c.Words[0].Raised }), len(stub))
	e.Share("numbered", count(marks, func(c Cell) bool { return marker(c.Words[0].Text) }), len(stub))
	e.Share("bullets", count(marks, func(c Cell) bool { return bullet(c.Words[0].Text) }), len(stub))
	e.Share("marked cells", count(cells, func(c Cell) bool { return bullet(c.Words[0].Text) || marker(c.Words[0].Text) }), len(cells))
	e.Share("small stub", count(stub, func(c Cell) bool { return c.Words[0].Size < drawn*r.em }), len(stub))
	lines("sections' numbers", (*line).numbered)
	lines("relations", func(l *line) bool { return strings.ContainsAny(l.traits().text, "=≈≡∝∑∫∂") })
	e.Share("symbols", count(words, func(w *packed.Word) bool { return strings.ContainsAny(w.Text, "=∂∑∫√≤≥≈×→∈@") }), len(words))
	e.Share("code", count(cells, func(c Cell) bool { return code(c.Text) }), len(cells))
	lines("comments", (*line).commented)
	lines("statements", func(l *line) bool { return statement(l.phrases[len(l.phrases)-1].text) || statement(l.phrases[0].text) })
	lines("struck by uprights", func(l *line) bool {
		return slices.ContainsFunc(l.phrases, func(p *phrase) bool { return r.upright.passes(p.box.X0+r.em, p.box.X1-r.em, p.box.MidY()) })
	})
	e.Share("leaders", count(inside(r.page.Words, r.box.Grow(farRow*r.em, 0)), func(w *packed.Word) bool { return w.Text == "." || strings.Contains(w.Text, "..") }), len(r.rows))
	e.Share("references", count(cells, func(c Cell) bool { return references(c.Text) }), len(cells))
	sorted, counted := 0, 0
	for i := 1; i < len(stub); i++ {
		sorted += one(kindOf(stub[i].Text) == text && strings.ToLower(stub[i].Text) > strings.ToLower(stub[i-1].Text))
		n, _ := strconv.Atoi(stub[i].Words[0].Text)
		counted += one(strconv.Itoa(n-1) == stub[i-1].Words[0].Text)
	}
	e.Share("alphabetical", sorted, len(stub))
	e.Share("counted", counted, len(stub))
	lines("figures in steps", (*line).inSteps)
	titled := count(r.lines, func(l *line) bool {
		return slices.ContainsFunc(l.phrases, func(p *phrase) bool { return p.kind == text })
	})
	r.contents = r.notePages(e) && 2*titled > len(r.lines) && (2*count(r.lines, (*line).numbered) > len(r.lines) || r.head == 0 && len(r.rows) > leastLeftOut && r.cols[len(r.cols)-1].numeric() && r.underContents)
	narrowest, widest, nearest, furthest := math.Inf(1), 0.0, math.Inf(1), 0.0
	for c, col := range r.cols {
		if narrowest, widest = min(narrowest, col.ink.length()), max(widest, col.ink.length()); c > 0 {
			step := col.ink.from - r.cols[c-1].ink.from
			nearest, furthest = min(nearest, step), max(furthest, step)
		}
	}
	e.Add("equal widths", narrowest/widest)
	e.Add("equal steps", nearest/furthest)
	e.Add("narrowest column", narrowest/r.em)
	e.Add("off the page's half", abs(r.cols[len(r.cols)/2].ink.from-r.ink.MidX())/r.em)
}

// mayBeList reports whether the first column may be the marks of a list. That has no rule after them, and no values beside its items.
func (r *region) mayBeList() bool {
	values := count(r.grid.Cells, func(c Cell) bool { return c.Col == 2 && opening(c.Text) == inDigits && !marker(c.Words[0].Text) })
	return !r.cols[1].walled && 2*values <= len(r.rows)
}

// notePages measures how far the lines end as those of a list of contents do: with whole numbers that do not fall, and no other figures.
// It reports whether most of them do.
func (r *region) notePages(e *odds.Evidence) bool {
	last, pages, falls, others := 0, 0, 0, 0
	for _, l := range r.lines {
		end := l.phrases[len(l.phrases)-1]
		if number, err := strconv.Atoi(end.words[len(end.words)-1].Text); err == nil {
			last, pages, falls = number, pages+1, falls+one(number < last)
		}
		others += count(l.phrases, func(p *phrase) bool { return p != l.phrases[0] && p != end && p.kind == numeral })
	}
	e.Share("page numbers", pages-2*falls, len(r.lines))
	e.Share("numbers that fall", falls, pages)
	e.Share("figures before them", others, pages)
	return 2*pages > len(r.lines) && falls+others == 0
}

// frontMatter reports whether a region starts with pages that are numbered in small roman numerals.
func (r *region) frontMatter() bool {
	first := r.lines[0]
	folio := first.phrases[len(first.phrases)-1].text
	return r.head == 0 && !r.framed() && !first.lone() && folio != "" && strings.Trim(folio, "ivx") == ""
}

// numbered reports whether a line starts with a number such as a section, a picture or a table has.
func (l *line) numbered() bool {
	first := l.phrases[0].words[0].Text
	return l.traits().picture || l.traits().caption || strings.Contains(strings.Trim(first, "."), ".") && figure.HasDigit(first)
}

// references reports whether a text ends with a list of whole numbers, as an entry of an index does.
func references(text string) bool {
	at := strings.LastIndex(text, ", ")
	return at > 0 && figure.Digits(text[at:]) == text[at+2:] && kindOf(text[at+2:]) != year
}

// code reports whether a text has signs that programs have, and prose has not.
func code(text string) bool {
	return strings.ContainsAny(text, `{}\`) || strings.Contains(text, "<-") || strings.HasPrefix(text, "> ") || strings.HasSuffix(text, ");")
}

// statement reports whether a text ends as a line of a program does, or is a tag.
func statement(text string) bool {
	return strings.HasSuffix(text, ";") || strings.HasSuffix(text, "{") || len(text) > 2 && text[0] == '<' && text[len(text)-1] == '>'
}

// commented reports whether a line has a program's remark after its first phrase.
func (l *line) commented() bool {
	return slices.ContainsFunc(l.phrases[1:], func(p *phrase) bool {
		switch p.words[0].Text {
		case "#", "//", "/*", ";", "--":
			return len(p.words) > 1
		}
		return false
	})
}

// filled is the share of the grid's positions that have something printed in them.
func (r *region) filled() float64 {
	positions := 0
	for _, c := range r.grid.Cells {
		positions += c.RowSpan * c.ColSpan
	}
	return float64(positions) / float64(len(r.rows)*len(r.cols))
}
