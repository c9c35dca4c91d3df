package geometry_test

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/geometry"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

func TestEveryPageHasAnOutcome(t *testing.T) {
	pages := book(kilnsStart+"\n\n\nSeite 1 von 4", "Nothing but a line of prose.", "", "")
	pages[2].Blank, pages[3].Error = true, "the page is damaged"
	var got []table.Outcome
	doc := geometry.Tables(pages, geometry.Options{})
	for _, p := range doc.Pages {
		got = append(got, p.Outcome)
	}
	same(t, "outcomes", got, table.PageTables, table.PageNoTables, table.PageBlank, table.PageFailed)
	if first := doc.Pages[0]; first.Folio != 1 || first.Folios != 4 || doc.Pages[3].Error == "" {
		t.Errorf("pages %+v", doc.Pages)
	}
}

func TestJSONHasNoNullLists(t *testing.T) {
	for _, pages := range [][]page.Page{nil, book(kilnsStart)} {
		if data, err := json.Marshal(geometry.Tables(pages, geometry.Options{})); err != nil || strings.Contains(string(data), "null") {
			t.Errorf("%s, %v", data, err)
		}
	}
}

func TestOrderOfWordsAndPagesChangesNothing(t *testing.T) {
	draw := func() []page.Page {
		return book("Firings<h>\nStudio: 4471\n"+kilnsStart, kilnsHeader+kilnsEnd+kilnsTotal)
	}
	want := geometry.Tables(draw(), geometry.Options{})
	random := rand.New(rand.NewPCG(1, 2))
	for range 10 {
		pages := draw()
		slices.Reverse(pages)
		for _, p := range pages {
			random.Shuffle(len(p.Words), func(i, j int) { p.Words[i], p.Words[j] = p.Words[j], p.Words[i] })
		}
		before := slices.Clone(pages[0].Words)
		if got := geometry.Tables(pages, geometry.Options{}); !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v", got)
		}
		if !reflect.DeepEqual(before, pages[0].Words) {
			t.Fatal("the caller's words were changed")
		}
	}
}

func TestMovingAndScalingChangeNoCell(t *testing.T) {
	for _, scale := range []float64{0.5, 1, 3} {
		pages := book(kilnsStart, kilnsEnd)
		for i := range pages {
			p := moved(pages[i], 17, 9)
			p.Width, p.Height = p.Width*scale, p.Height*scale
			for j := range p.Words {
				w := &p.Words[j]
				w.Size, w.Box = w.Size*scale, page.Box{X0: w.Box.X0 * scale, Top: w.Box.Top * scale, X1: w.Box.X1 * scale, Bottom: w.Box.Bottom * scale}
			}
			pages[i] = p
		}
		expect(t, pages, kilnsTypedStart+kilnsTypedEnd)
	}
}

// scanned marks a page's words as read from a picture, and lets change alter some.
func scanned(picture string, change func(w *page.Word)) []page.Page {
	pages := book(picture)
	pages[0].Source = page.SourceOCR
	for i := range pages[0].Words {
		w := &pages[0].Words[i]
		w.Scanned, w.Confidence = true, 0.9
		change(w)
	}
	return pages
}

func TestReadersDoubtsReachTheCell(t *testing.T) {
	got := only(t, scanned(kilnsHeader+kilnsEnd, func(w *page.Word) {
		switch w.Text {
		case "white":
			w.Confidence, w.Readings, w.Doubts = 0.5, []string{"while"}, []page.Doubt{page.ReadersDisagree}
		case "95":
			w.Text, w.Doubts = "", []page.Doubt{page.Unreadable}
		}
	}))
	unsure, unread := got.Grid()[3][1], got.Grid()[2][2]
	same(t, "suggestions", unsure.Suggestions, "Tin while")
	same(t, "doubts", slices.Concat(unsure.Doubts, unread.Doubts), page.ReadersDisagree, page.Unreadable)
	if got.Source != page.SourceOCR || !unsure.Scanned || unsure.ReadConfidence != 0.45 || unread.Text != "" || len(got.Doubts) > 0 {
		t.Errorf("source %q, doubts %q, cells %+v and %+v", got.Source, got.Doubts, unsure, unread)
	}
}

func TestMostlyUnreadableTableIsHandwritten(t *testing.T) {
	got := only(t, scanned(kilnsStart, func(w *page.Word) {
		if !w.Bold && w.Box.X0 > left+25*pitch {
			w.Text, w.Doubts = "", []page.Doubt{page.Unreadable}
		}
	}))
	if !slices.Contains(got.Doubts, page.Handwritten) {
		t.Errorf("doubts %q", got.Doubts)
	}
}

func TestTurnedScanIsGivenAsShown(t *testing.T) {
	pages := scanned(kilnsStart+"\n\n\n"+kilnsHeader+kilnsEnd, func(*page.Word) {})
	p := &pages[0]
	// The page is shown a quarter turn anticlockwise: its top is at the left.
	p.Frames = []page.Frame{{Region: page.Box{X1: p.Width, Bottom: p.Height}, Matrix: [6]float64{0, -1, 1, 0, 0, p.Width}}}
	area := p.Shown(page.Box{X0: left - 5, Top: top - 3, X1: left + 46*pitch, Bottom: top + 5*leading})
	doc := expectWith(t, pages, geometry.Options{Area: area}, kilnsTypedStart)
	if shown := doc.Pages[0]; shown.Turn != 90 || shown.Width != p.Height || shown.Height != p.Width {
		t.Errorf("page %+v", shown)
	}
	word := p.Shown(p.Words[0].Box)
	if box := doc.Tables[0].Cells[0].BBox; !box.Contains(word.MidX(), word.MidY()) {
		t.Errorf("cell at %v, its word at %v", box, word)
	}
}
