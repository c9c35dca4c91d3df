package review

import (
	"strings"

	"github.com/crossfoot/crossfoot/table"
)

// illegibleText replaces a reading that a person could not confirm, so that no
// format passes it on as a figure, or as an empty cell.
const illegibleText = "[illegible]"

func (d *draft) setCell(e Entry) error {
	s, err := d.locate(e.Place, e.Old, e.New)
	if err != nil {
		return err
	}
	s.set(e)
	return nil
}

func (s spot) set(e Entry) {
	c := s.cell
	machine := c.Text
	if c.Review != nil && c.Review.Verdict != table.Confirmed {
		machine = c.Review.Was
	}
	c.Review = &table.Review{Verdict: table.Corrected, Was: machine, By: e.By, At: e.At}
	c.Text, c.ReadAs, c.Suggestions, c.WorkedOut = e.New, "", nil, false
	switch {
	case e.Action == MarkIllegible:
		c.Text, c.Review.Verdict = illegibleText, table.Illegible
	case e.New == machine:
		c.Review.Verdict, c.Review.Was = table.Confirmed, ""
	}
	if !strings.HasSuffix(c.Text, c.Mark) {
		c.Mark = ""
	}
	if c.Row < s.table.HeaderRows && c.Review.Verdict != table.Confirmed {
		nameColumns(s.table, c.Col, c.Col+c.ColSpan)
	}
}

// nameColumns joins the headings above the columns from first up to end.
func nameColumns(t *table.Table, first, end int) {
	for col := first; col < end; col++ {
		var names []string
		for row := range t.HeaderRows {
			c := CellAt(t, row, col)
			if c == nil || c.Row != row {
				continue
			}
			name := strings.Join(strings.Fields(c.Text), " ")
			if name != "" && strings.Trim(name, "()[]") != strings.Trim(t.Columns[col].Unit, "()[]") {
				names = append(names, name)
			}
		}
		t.Columns[col].Name = strings.Join(names, ": ")
	}
}

// joinCells adds the text of from to into. The result keeps both cells' doubts,
// and counts as settled only if all of its text was.
func joinCells(into, from *table.Cell, separator string) {
	if into.Page == from.Page {
		into.BBox = into.BBox.Union(from.BBox)
	}
	switch {
	case from.Text == "":
		into.Doubts = appendNew(into.Doubts, unsettledDoubts(from)...)
	case into.Text == "":
		kept := *into
		*into = *from
		into.Row, into.Col, into.RowSpan, into.ColSpan = kept.Row, kept.Col, kept.RowSpan, kept.ColSpan
		into.Page, into.BBox = kept.Page, kept.BBox
		into.Doubts = appendNew(into.Doubts, unsettledDoubts(&kept)...)
	default:
		into.Doubts = appendNew(unsettledDoubts(into), unsettledDoubts(from)...)
		into.Review = joinReviews(into, from, separator)
		into.Text, into.Mark = into.Text+separator+from.Text, from.Mark
		into.ReadAs, into.Suggestions, into.WorkedOut, into.Shapes = "", nil, false, nil
		if from.Scanned && (!into.Scanned || from.ReadConfidence < into.ReadConfidence) {
			into.Scanned, into.ReadConfidence = true, from.ReadConfidence
		}
	}
}

func joinReviews(a, b *table.Cell, separator string) *table.Review {
	if a.Review == nil || b.Review == nil {
		return nil
	}
	joined := *b.Review
	if a.Review.Verdict == table.Confirmed && b.Review.Verdict == table.Confirmed {
		return &joined
	}
	was := func(c *table.Cell) string {
		if c.Review.Verdict == table.Confirmed {
			return c.Text
		}
		return c.Review.Was
	}
	joined.Verdict, joined.Was = table.Corrected, was(a)+separator+was(b)
	return &joined
}
