package geometry_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/geometry"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

// Test pages are typed in 10-point type of fixed pitch.
const (
	pitch, leading, size = 6.0, 15.0, 10.0
	left, top            = 50.0, 60.0
)

// draw sets a page from a picture of it. The page ends two lines after the text.
// A line that ends in "<b>" is bold, in "<h>" a large heading, in "<s>" small.
// "^" raises the rest of a word. Bars are not printed: they part tagged cells.
func draw(picture string) page.Page {
	lines := strings.Split(strings.TrimSuffix(strings.TrimPrefix(picture, "\n"), "\n"), "\n")
	p := page.Page{Source: page.SourceText, Width: 420, Height: top + leading*float64(len(lines)+2)}
	row := 0
	for n, line := range lines {
		style := page.Word{Size: size}
		if line, style.Bold = strings.CutSuffix(line, "<b>"); strings.HasSuffix(line, "<h>") {
			line, style.Bold, style.Size = strings.TrimSuffix(line, "<h>"), true, 14
		} else if strings.HasSuffix(line, "<s>") {
			line, style.Size = strings.TrimSuffix(line, "<s>"), 8
		}
		at, tagged := 0, strings.Contains(line, "|")
		for col, text := range strings.Split(line, "|") {
			if tagged {
				p.Tagged = append(p.Tagged, page.TaggedCell{Table: 1, Row: row, Col: col, RowSpan: 1, ColSpan: 1, Header: style.Bold && row == 0})
				style.Cell = len(p.Tagged)
			}
			p.Words = append(p.Words, set(text, at, n, style)...)
			at += len([]rune(text)) + 1
		}
		if tagged {
			row++
		}
	}
	return p
}

// ruled draws a page whose picture has rules in it. A line of "─" is a level rule,
// and takes no height; "│" is an upright through its line.
func ruled(picture string) []page.Page {
	var typed []string
	var rules []page.Rule
	for line := range strings.SplitSeq(strings.TrimPrefix(picture, "\n"), "\n") {
		y := top + leading*float64(len(typed)) - (leading-size)/2
		for at, r := range []rune(line) {
			switch x := left + pitch*float64(at); r {
			case '─':
				rules = append(rules, page.Rule{Box: page.Box{X0: x, Top: y, X1: x + pitch, Bottom: y}})
			case '│':
				rules = append(rules, page.Rule{Box: page.Box{X0: x + pitch/2, Top: y, X1: x + pitch/2, Bottom: y + leading}})
			}
		}
		if !strings.Contains(line, "─") {
			typed = append(typed, strings.ReplaceAll(line, "│", " "))
		}
	}
	pages := book("\n" + strings.Join(typed, "\n"))
	pages[0].Rules, pages[0].Width = rules, 620
	return pages
}

// set places the words of a text that starts at a character position of a line.
func set(text string, at, line int, style page.Word) []page.Word {
	var words []page.Word
	width, y := pitch*style.Size/size, top+leading*float64(line)
	for field := range strings.SplitSeq(text, " ") {
		x := left + width*float64(at)
		plain, mark, _ := strings.Cut(field, "^")
		if w := style; plain != "" {
			w.Text, w.Box = plain, page.Box{X0: x, Top: y, X1: x + width*float64(len([]rune(plain))), Bottom: y + style.Size}
			words, x = append(words, w), w.Box.X1
		}
		if w := style; mark != "" {
			w.Text, w.Raised, w.Size = mark, true, 6
			w.Box = page.Box{X0: x, Top: y - 1, X1: x + 4*float64(len(mark)), Bottom: y + 5}
			words = append(words, w)
		}
		at += len([]rune(field)) + 1
	}
	return words
}

// book draws pages and numbers them from 1.
func book(pictures ...string) []page.Page {
	pages := make([]page.Page, len(pictures))
	for i, picture := range pictures {
		pages[i] = draw(picture)
		pages[i].Number = i + 1
	}
	return pages
}

// moved shifts everything on a page.
func moved(p page.Page, dx, dy float64) page.Page {
	p.Words = slices.Clone(p.Words)
	for i := range p.Words {
		b := &p.Words[i].Box
		*b = page.Box{X0: b.X0 + dx, Top: b.Top + dy, X1: b.X1 + dx, Bottom: b.Bottom + dy}
	}
	return p
}

// typed writes a table with a line a row, bars between cells, "/" for a line
// break, and "<" or "^" where a span from the left or above covers a position.
func typed(t *table.Table) string {
	var out strings.Builder
	for r, row := range t.Grid() {
		texts := make([]string, len(row))
		for c, cell := range row {
			switch {
			case cell == nil:
				texts[c] = "?"
			case cell.Row < r:
				texts[c] = "^"
			case cell.Col < c:
				texts[c] = "<"
			default:
				texts[c] = strings.ReplaceAll(cell.Text, "\n", "/")
			}
		}
		fmt.Fprintf(&out, "\n%s", strings.Join(texts, "|"))
	}
	return out.String()
}

// expect finds the tables of the pages and compares them with their typed forms.
func expect(t *testing.T, pages []page.Page, want ...string) table.Document {
	t.Helper()
	return expectWith(t, pages, geometry.Options{}, want...)
}

func expectWith(t *testing.T, pages []page.Page, opts geometry.Options, want ...string) table.Document {
	t.Helper()
	doc := geometry.Tables(pages, opts)
	var got []string
	for i := range doc.Tables {
		got = append(got, typed(&doc.Tables[i]))
	}
	if !slices.Equal(got, want) {
		t.Fatalf("tables:%s\n\nwant:%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
	return doc
}
