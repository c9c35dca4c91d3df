package review

import (
	"iter"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/crossfoot/crossfoot/table"
)

// Scope is what an audit's sample is drawn from.
type Scope string

// A figure drawn from all documents is also a fair draw from its own document,
// but not the other way round.
const (
	OneDocument  Scope = "document"
	AllDocuments Scope = "all"
)

// Sample counts the audited figures, and those that were wrong or illegible.
type Sample struct {
	Seen  int `json:"seen"`
	Wrong int `json:"wrong"`
}

// Sample counts the document's audited figures that are fair draws from scope.
func (r Result) Sample(scope Scope) Sample {
	type where struct {
		page int
		box  [4]float64
	}
	drawn, wrong := map[where]string{}, map[where]bool{}
	for _, e := range liveEntries(r.Entries) {
		at := where{e.Page, [4]float64{e.BBox.X0, e.BBox.Top, e.BBox.X1, e.BBox.Bottom}}
		if _, seen := drawn[at]; !seen && e.Audit != "" && (scope == OneDocument || e.Audit == scope) {
			drawn[at] = e.Old
		}
		// A second look at an audited figure overrules the first.
		if read, seen := drawn[at]; seen && (e.Action == SetText || e.Action == MarkIllegible) {
			wrong[at] = e.Action == MarkIllegible || withoutSpace(e.New) != withoutSpace(read)
		}
	}
	sample := Sample{Seen: len(drawn)}
	for _, isWrong := range wrong {
		if isWrong {
			sample.Wrong++
		}
	}
	return sample
}

func withoutSpace(text string) string { return strings.Join(strings.Fields(text), "") }

// Estimate is an error rate with its 95% interval, all from 0 to 1.
type Estimate struct {
	Sample
	Rate float64 `json:"rate"`
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// Estimate gives Wilson's score interval, which stays honest with no error seen.
func (s Sample) Estimate() Estimate {
	if s.Seen == 0 {
		return Estimate{High: 1}
	}
	const z = 1.959964
	n := float64(s.Seen)
	rate := float64(s.Wrong) / n
	centre, scale := rate+z*z/(2*n), 1+z*z/n
	reach := z * math.Sqrt(rate*(1-rate)/n+z*z/(4*n*n))
	return Estimate{Sample: s, Rate: rate, Low: max((centre-reach)/scale, 0), High: min((centre+reach)/scale, 1)}
}

// Draw picks up to count unflagged figures that nobody has looked at, each as
// likely as any other.
func Draw(doc *table.Document, count int, chance *rand.Rand) []Task {
	var drawn []Task
	met := 0
	for index, c := range unflaggedFigures(doc) {
		met++
		if len(drawn) < count {
			drawn = append(drawn, Task{Kind: CellTask, Table: index, Place: placeOf(c)})
		} else if slot := chance.IntN(met); slot < count {
			drawn[slot] = Task{Kind: CellTask, Table: index, Place: placeOf(c)}
		}
	}
	chance.Shuffle(len(drawn), func(i, j int) { drawn[i], drawn[j] = drawn[j], drawn[i] })
	return drawn
}

// unflaggedFigures yields each with its table's index. A flag on its table or its
// page counts as a flag on a figure.
func unflaggedFigures(doc *table.Document) iter.Seq2[int, *table.Cell] {
	return func(yield func(int, *table.Cell) bool) {
		flagged := map[int]bool{}
		for _, p := range doc.Pages {
			flagged[p.Page] = len(p.Flags) > 0
		}
		for i := range doc.Tables {
			t := &doc.Tables[i]
			if len(t.Flags) > 0 {
				continue
			}
			for j := range t.Cells {
				c := &t.Cells[j]
				if c.Value != "" && len(c.Flags) == 0 && c.Review == nil && !flagged[c.Page] && !yield(i, c) {
					return
				}
			}
		}
	}
}
