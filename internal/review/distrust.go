package review

import (
	"strings"
	"unicode"

	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/table"
)

const (
	// seemedSure is the confidence from which a reading with no doubt goes unflagged.
	seemedSure = 0.9
	// beyondDoubt is that from which a reading is not worth a glance.
	beyondDoubt = 0.9995
	// fairlySure is that up to which one surprise sends a person to look. A second sends them to all.
	fairlySure = 0.99
)

// surprises counts, for one table's part of a page, the figures that seemed sure and were
// corrected, and those among them that had lost a digit.
type surprises struct{ wrong, short int }

// distrust flags the unproven figures of a page on which the reader's confidence has
// proved false. It follows reconcile, which would take a doubt as leave to change a figure.
func (d *draft) distrust() {
	for i := range d.Tables {
		t := &d.Tables[i]
		found := surprisesIn(t)
		if len(found) == 0 {
			continue
		}
		figures := plaintext.FigureColumns(t)
		for j := range t.Cells {
			c := &t.Cells[j]
			if c.Review != nil || c.Covered || len(c.Flags) > 0 || c.Row < t.HeaderRows || !figures[c.Col] {
				continue
			}
			// Where digits get lost, a figure of one digit leaves an empty cell.
			on := found[c.Page]
			lost := on.short > 1 && c.Text == "" && t.Rows[c.Row].Kind != table.Section
			if lost || isWorthAGlance(c) && (on.wrong > 1 || on.wrong == 1 && c.ReadConfidence < fairlySure) {
				c.Flags, t.Status, d.Status = []table.Flag{table.MisreadNearby}, table.NeedsReview, table.NeedsReview
			}
		}
	}
}

func surprisesIn(t *table.Table) map[int]surprises {
	found := map[int]surprises{}
	for i := range t.Cells {
		c := &t.Cells[i]
		if c.Review == nil || c.Review.Verdict != table.Corrected || !c.Scanned || c.Value == "" || len(c.Doubts) > 0 || c.ReadConfidence < seemedSure {
			continue
		}
		if was, is := digitsOf(c.Review.Was), digitsOf(c.Text); was != is {
			count := found[c.Page]
			if count.wrong++; len(was) < len(is) {
				count.short++
			}
			found[c.Page] = count
		}
	}
	return found
}

func digitsOf(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsDigit(r) }), "")
}

func isWorthAGlance(c *table.Cell) bool { return isUnproven(c) && c.ReadConfidence < beyondDoubt }
