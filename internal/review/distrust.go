package review

import (
	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/table"
)

const (
	// seemedSure is the confidence from which a reading with no doubt goes unflagged.
	seemedSure = 0.9
	// beyondDoubt is that from which a reading is not worth a glance.
	beyondDoubt = 0.9995
	// fairlySure is that up to which any correction sends a person to look. Two of figures
	// that seemed sure send them to all.
	fairlySure = 0.99
)

// surprises counts, for one table's part of a page, the figures that were corrected, those
// among them that had seemed sure, and those of these that had lost a digit.
type surprises struct{ corrected, sure, short int }

// distrust flags the unproven figures of a page on which figures have proved
// misread. It follows reconcile, which would take a doubt as leave to change a figure.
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
			if lost || isWorthAGlance(c) && (on.sure > 1 || on.corrected > 0 && c.ReadConfidence < fairlySure) {
				c.Flags, t.Status, d.Status = []table.Flag{table.MisreadNearby}, table.NeedsReview, table.NeedsReview
			}
		}
	}
}

func surprisesIn(t *table.Table) map[int]surprises {
	found := map[int]surprises{}
	for i := range t.Cells {
		c := &t.Cells[i]
		if c.Review == nil || c.Review.Verdict != table.Corrected || !c.Scanned || c.Value == "" {
			continue
		}
		was, is, count := figure.Digits(c.Review.Was), figure.Digits(c.Text), found[c.Page]
		if was == is {
			continue
		}
		if count.corrected++; len(c.Doubts) == 0 && c.ReadConfidence >= seemedSure {
			if count.sure++; len(was) < len(is) {
				count.short++
			}
		}
		found[c.Page] = count
	}
	return found
}

func isWorthAGlance(c *table.Cell) bool { return isUnproven(c) && c.ReadConfidence < beyondDoubt }
