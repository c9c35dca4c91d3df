package packed

import (
	"math"

	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

// Cell has the fields of a [table.Cell]. Call [Cell.Note] before setting one of its Notes.
type Cell struct {
	Row, Col                int
	Text, Value, Unit, Date string
	Confidence              float64
	*Notes
	// box is in hundredths of a point.
	box                    [4]int32
	RowSpan, ColSpan, Page int32
	Covered, Bold          bool
}

// Notes are the fields that a typed cell seldom has.
type Notes struct {
	Mark, ReadAs, RepairedFrom string
	WorkedOut, Scanned         bool
	ReadConfidence             float64
	Suggestions                []string
	Shapes                     []int
	Doubts                     []page.Doubt
	Flags                      []table.Flag
	Review                     *table.Review
	// oddBox stands in for a box that is not in whole hundredths.
	oddBox *page.Box
}

// noNotes is shared by all cells that have none, and never written.
var noNotes Notes

// Note gives the cell's Notes, to be written to.
func (c *Cell) Note() *Notes {
	if !c.Noted() {
		c.Notes = new(Notes)
	}
	return c.Notes
}

// Noted reports whether the cell has Notes of its own.
func (c *Cell) Noted() bool { return c.Notes != &noNotes }

func pack(from *table.Cell) Cell {
	c := Cell{
		Row: from.Row, Col: from.Col, RowSpan: int32(from.RowSpan), ColSpan: int32(from.ColSpan), Page: int32(from.Page),
		Text: from.Text, Value: from.Value, Unit: from.Unit, Date: from.Date,
		Confidence: from.Confidence, Covered: from.Covered, Bold: from.Bold, Notes: &noNotes,
	}
	if from.Mark != "" || from.ReadAs != "" || from.RepairedFrom != "" || from.WorkedOut || from.Scanned || from.ReadConfidence != 0 ||
		from.Suggestions != nil || from.Doubts != nil || from.Flags != nil || from.Review != nil {
		c.Notes = &Notes{
			Mark: from.Mark, ReadAs: from.ReadAs, RepairedFrom: from.RepairedFrom, WorkedOut: from.WorkedOut,
			Scanned: from.Scanned, ReadConfidence: from.ReadConfidence, Suggestions: from.Suggestions,
			Doubts: from.Doubts, Flags: from.Flags, Review: from.Review,
		}
	}
	if from.Shapes != nil {
		c.Note().Shapes = *from.Shapes
	}
	for i, edge := range [...]float64{from.BBox.X0, from.BBox.Top, from.BBox.X1, from.BBox.Bottom} {
		c.box[i] = int32(math.Round(100 * edge))
	}
	if c.bbox() != from.BBox {
		c.Note().oddBox = new(from.BBox)
	}
	return c
}

func (c *Cell) bbox() page.Box {
	if c.oddBox != nil {
		return *c.oddBox
	}
	return page.Box{X0: float64(c.box[0]) / 100, Top: float64(c.box[1]) / 100, X1: float64(c.box[2]) / 100, Bottom: float64(c.box[3]) / 100}
}

// Unpacked gives the cell in its public form.
func (c *Cell) Unpacked() table.Cell {
	out := table.Cell{
		Row: c.Row, Col: c.Col, RowSpan: int(c.RowSpan), ColSpan: int(c.ColSpan), Page: int(c.Page), BBox: c.bbox(),
		Text: c.Text, Value: c.Value, Unit: c.Unit, Date: c.Date, Confidence: c.Confidence, Covered: c.Covered, Bold: c.Bold,
		Mark: c.Mark, ReadAs: c.ReadAs, RepairedFrom: c.RepairedFrom, WorkedOut: c.WorkedOut,
		Scanned: c.Scanned, ReadConfidence: c.ReadConfidence, Suggestions: c.Suggestions,
		Doubts: c.Doubts, Flags: c.Flags, Review: c.Review,
	}
	if c.Shapes != nil {
		out.Shapes = new(c.Shapes)
	}
	return out
}
