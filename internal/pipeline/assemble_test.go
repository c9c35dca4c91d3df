package pipeline

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/geometry"
	"github.com/crossfoot/crossfoot/internal/cores"
	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

func TestAPanicCostsThePageThatCausesIt(t *testing.T) {
	pages := packed.Pages([]page.Page{{Number: 1}, {Number: 2, Lang: "odd"}, {Number: 3}}, nil)
	doc, err := sparingly(pages, func(pages []packed.Page) table.Document {
		cores.Each(len(pages), 1, func(i int) { _ = []int{0}[len(pages[i].Lang)] })
		doc, _ := geometry.Packed(pages, geometry.Options{})
		return *doc.Unpack()
	})
	if err != nil || doc.Pages[0].Error+doc.Pages[2].Error != "" || doc.Pages[1].Outcome != table.PageFailed || pages[1].Error != "" {
		t.Fatalf("got %+v, %v", doc.Pages, err)
	}
	if says := doc.Pages[1].Error; !strings.Contains(says, "index out of range") || !strings.Contains(says, "assemble_test.go:") {
		t.Errorf("the page says %q", says)
	}
}

func TestAPanicThatNoOnePageCausesCostsTheDocument(t *testing.T) {
	_, err := sparingly(make([]packed.Page, 2), func(pages []packed.Page) table.Document { return make([]table.Document, 2)[len(pages)] })
	if fault.KindOf(err) == "" {
		t.Errorf("got %v", err)
	}
}

func TestALongDocumentGivesUpItsPagesAndKeepsEveryCellInOrder(t *testing.T) {
	const rows, cols = 50, 5
	text := func(number, row, col int) string {
		if row == 0 || col == 0 {
			return "Lot" + string(rune('a'+row%26+col))
		}
		return strconv.Itoa(1000 + (number*row*row+col*7919)%8999)
	}
	pages := make([]page.Page, ManyWords/rows/cols)
	for i := range pages {
		pages[i] = page.Page{Number: i + 1, Source: page.SourceText, Width: 595, Height: 842}
		for at := range rows * cols {
			x, y := 72+90*float64(at%cols), 80+14*float64(at/cols)
			word := page.Word{Text: text(i+1, at/cols, at%cols), Box: page.Box{X0: x, Top: y, X1: x + 24, Bottom: y + 10}, Size: 10}
			if at%7 == 6 {
				word.Doubts = []page.Doubt{page.Clipped}
			}
			pages[i].Words = append(pages[i].Words, word)
		}
	}
	doc, err := Assemble(pages, "", Options{Geometry: geometry.Options{NoStitch: true}})
	if err != nil || len(doc.Tables) != len(pages) || pages[0].Words != nil {
		t.Fatalf("got %d tables, %v; %d words are left", len(doc.Tables), err, len(pages[0].Words))
	}
	for i, found := range doc.Tables {
		if len(found.Cells) != rows*cols {
			t.Fatalf("page %d has %d cells", i+1, len(found.Cells))
		}
		for at, c := range found.Cells {
			if c.Row*cols+c.Col != at || c.Page != i+1 || c.Text != text(i+1, c.Row, c.Col) || slices.Contains(c.Doubts, page.Clipped) != (at%7 == 6) {
				t.Fatalf("cell %d of page %d is %+v", at, i+1, c)
			}
		}
	}
}
