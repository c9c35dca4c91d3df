package geometry_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/geometry"
	"github.com/crossfoot/crossfoot/page"
)

const (
	glazes = `
Glaze            Fired   Broken
Celadon          1,204       31
Shino              866       12
Raku                95       22`
	glazesTyped = `
Glaze|Fired|Broken
Celadon|1,204|31
Shino|866|12
Raku|95|22`
)

func TestRowsSetCloserThanTheirType(t *testing.T) {
	pages := book(strings.Replace(glazes, "866", "   ", 1))
	for i := range pages[0].Words {
		b := &pages[0].Words[i].Box
		b.Top = top + (b.Top-top)*0.85*size/leading
		b.Bottom = b.Top + size
	}
	expect(t, pages, strings.Replace(glazesTyped, "866", "", 1))
}

func TestFillsPartNoRow(t *testing.T) {
	for name, grey := range map[string]float64{"zebra": 0.9, "white boxes": 1} {
		t.Run(name, func(t *testing.T) {
			pages := book(strings.Replace(glazes, "\nShino", "\n  and ash\nShino", 1))
			for _, lines := range [][2]float64{{1, 3}, {4, 5}} {
				box := page.Box{X0: left - 2, Top: top + lines[0]*leading - 2, X1: left + 32*pitch, Bottom: top + lines[1]*leading - 2}
				pages[0].Fills = append(pages[0].Fills, page.Fill{Box: box, Grey: grey})
			}
			expect(t, pages, strings.Replace(glazesTyped, "Celadon", "Celadon/and ash", 1))
		})
	}
}

func TestLabelThatRunsUnderItsFigure(t *testing.T) {
	pages := book(glazes)
	pages[0].Words = append(pages[0].Words, set("on red earthen", 6, 2, page.Word{Size: size, Run: 1, Spaced: true})...)
	expect(t, pages, strings.Replace(glazesTyped, "Shino", "Shino on red earthen", 1))
}

func TestLabelWhoseLastWordStartsUnderItsFigure(t *testing.T) {
	pages := book(glazes)
	pages[0].Words = append(pages[0].Words, set("on red ash ox", 8, 1, page.Word{Size: size, Run: 1, Spaced: true})...)
	expect(t, pages, strings.Replace(glazesTyped, "Celadon", "Celadon on red ash ox", 1))
}

func TestSidewaysTable(t *testing.T) {
	pages := book("\nTable 2: Firings\n" + glazes + "\n\nSource: the kiln book")
	p := &pages[0]
	for i := range p.Words {
		w := &p.Words[i]
		w.Turn, w.Box = 90, page.Box{X0: w.Box.Top, Top: p.Width - w.Box.X1, X1: w.Box.Bottom, Bottom: p.Width - w.Box.X0}
	}
	p.Width, p.Height = p.Height, p.Width
	got := expect(t, pages, glazesTyped).Tables[0]
	if first, word := got.Cells[0].BBox, p.Words[3].Box; !first.Contains(word.MidX(), word.MidY()) {
		t.Errorf("cell at %v, its word at %v", first, word)
	}
	same(t, "title and notes", append([]string{got.Title}, got.Footnotes...), "Table 2: Firings", "Source: the kiln book")
}

func TestTurnedHeadings(t *testing.T) {
	pages := book("\n\n\n" + glazes[strings.Index(glazes, "\nCeladon"):])
	for text, at := range map[string]float64{"Glaze": 0, "Fired": 20, "Broken": 29} {
		x, y := left+at*pitch, top+3*leading-4
		box := page.Box{X0: x, Top: y - pitch*float64(len(text)), X1: x + size, Bottom: y}
		pages[0].Words = append(pages[0].Words, page.Word{Text: text, Size: size, Turn: 90, Box: box})
	}
	expect(t, pages, glazesTyped)
}

func TestSpecksMakeNoCell(t *testing.T) {
	expect(t, scanned(strings.Replace(glazes, "Shino      ", "Shino     '", 1)+"\n             .", func(*page.Word) {}), glazesTyped)
}

func TestGridCutByThePageBreak(t *testing.T) {
	const rule = "\n───────────────────────────"
	first := ruled(rule + "\n│Glaze   │ Fired │ Broken │" + rule + "\n│Celadon │ 1,204 │     31 │" + rule + "\n│Shino   │   866 │     12 │")
	second := ruled("\n│Raku    │    95 │     22 │" + rule)
	second[0].Number = 2
	expect(t, slices.Concat(first, second), glazesTyped)
}

func TestOverrides(t *testing.T) {
	t.Run("area", func(t *testing.T) {
		area := page.Box{X0: left, Top: top - 2, X1: left + 24*pitch, Bottom: top + 3*leading - 2}
		expectWith(t, book(glazes), geometry.Options{Area: area}, "\nGlaze|Fired\nCeladon|1,204\nShino|866")
	})
	t.Run("lines finds no unruled table", func(t *testing.T) { expectWith(t, book(glazes), geometry.Options{Strategy: "lines"}) })
	t.Run("text ignores a rule", func(t *testing.T) {
		pages := ruled("\nTin│white     640    17\nRed│ash       712     9")
		expect(t, pages, "\nTin|white|640|17\nRed|ash|712|9")
		expectWith(t, pages, geometry.Options{Strategy: "text"}, "\nTin white|640|17\nRed ash|712|9")
	})
	t.Run("least words of a column", func(t *testing.T) {
		pages := book(strings.Replace(glazes, "12", "12    new", 1))
		expectWith(t, pages, geometry.Options{MinWordsColumn: 2}, strings.Replace(glazesTyped, "|12", "|12 new", 1))
	})
}

func TestRowInLargerTypeIsTaken(t *testing.T) {
	enlarged := func(row string) []page.Page {
		pages := book(glazes + row)
		for i := range pages[0].Words {
			if w := &pages[0].Words[i]; w.Box.Top > top+3.5*leading {
				w.Size, w.Box.Bottom = 3*w.Size, w.Box.Top+3*w.Size
			}
		}
		return pages
	}
	expect(t, enlarged("\nAsh                712        9"), glazesTyped+"\nAsh|712|9")
	expect(t, enlarged("\nAsh               712        9"), glazesTyped+"\nAsh|712|9")
}
