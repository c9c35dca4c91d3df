package pipeline

import (
	"slices"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/geometry"
	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/reconcile"
	"github.com/crossfoot/crossfoot/table"
)

// gridOf finds the table in rows of texts that bars part.
func gridOf(rows ...string) table.Document {
	p := page.Page{Number: 1, Source: page.SourceText, Width: 595, Height: 842}
	for r, row := range rows {
		for c, text := range strings.Split(row, "|") {
			x, y := 120+90*float64(c), 80+14*float64(r)
			if text != "" {
				p.Words = append(p.Words, page.Word{Text: text, Size: 10, Box: page.Box{X0: x - 6*float64(len(text)), Top: y, X1: x, Bottom: y + 10}})
			}
		}
	}
	return geometry.Tables([]page.Page{p}, geometry.Options{})
}

func TestTheGridWhoseSumsHoldWins(t *testing.T) {
	const head, north, south = "Kiln|Fired|Broken|Sold", "North|1,204|31|417", "South|866|12|390"
	var (
		right    = []string{head, north, south, "East|395|22|108", "Total|2,465|65|915"}
		slipped  = []string{head, north, south, "East|395|22|108", "Total|2,465|65|", "|||915"}
		misprint = []string{head, north, south, "East|395|22|108", "Total|2,465|65|951"}
		hidden   = []string{head, north, south, "East|395|22|108", "Total|2,465|65|", "|||951"}
	)
	for name, c := range map[string]struct {
		first, second []string
		swapped       bool
	}{
		"the runner-up holds":            {slipped, right, true},
		"the first holds":                {right, slipped, false},
		"the runner-up hides a misprint": {misprint, hidden, false},
	} {
		doc := gridOf(c.first...)
		reconcile.Document(&doc, reconcile.Options{})
		whole := packed.Pack(&doc)
		chooseGrids(whole, []geometry.Rival{{Table: gridOf(c.second...).Tables[0]}}, reconcile.Options{})
		got, want := &whole.Unpack().Tables[0], len(c.first)
		if c.swapped {
			want = len(c.second)
		}
		if len(got.Rows) != want || slices.Contains(got.Remarks, chosenBySums) != c.swapped || c.swapped && doc.Status != table.Verified {
			t.Errorf("%s: %d rows, %s, remarks %q", name, len(got.Rows), doc.Status, got.Remarks)
		}
	}
}
