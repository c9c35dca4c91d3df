package review

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

// Cut is how one cell's text falls to either side of a split.
type Cut struct {
	Place
	Left  string `json:"left"`
	Right string `json:"right"`
	// Unsure says that the page's words did not account for the text.
	Unsure bool `json:"unsure,omitempty"`
}

// mergeColumns joins the column on the right to col.
func mergeColumns(t *table.Table, col int) error {
	if col+1 >= len(t.Columns) {
		return Misfit("There is no column on the right to merge with.")
	}
	if err := mergeLines(t, col, right); err != nil {
		return err
	}
	t.Columns[col].Unit = cmp.Or(t.Columns[col].Unit, t.Columns[col+1].Unit)
	t.Columns = slices.Delete(t.Columns, col+1, col+2)
	return nil
}

func (d *draft) splitColumn(s spot, e Entry) error {
	t, col := s.table, s.cell.Col
	switch {
	case s.cell.ColSpan > 1:
		return Misfit("That cell spans several columns. Pick one that lies in the column alone.")
	case !(e.Share > 0 && e.Share < 1):
		return Misfit("The split must lie inside the column.")
	case likeness(e.BBox, s.cell.BBox) < sameBox:
		return Misfit("That column's width has changed.")
	}
	cuts := map[*table.Cell]Cut{}
	for _, cut := range e.Cuts {
		if found, err := d.locate(cut.Place); err == nil {
			cuts[found.cell] = cut
		}
	}
	var added []table.Cell
	turned := turnsOf(d.Pages)
	for i := range t.Cells {
		switch c := &t.Cells[i]; {
		case c.Col > col:
			c.Col++
		case c.Col == col && c.ColSpan == 1:
			added = append(added, splitCell(c, cuts[c], e.Share, turned))
		case c.Col+c.ColSpan > col:
			c.ColSpan++
		}
	}
	t.Cells = append(t.Cells, added...)
	t.Columns = slices.Insert(t.Columns, col+1, table.Column{})
	return nil
}

// splitCell leaves the left part in c, and returns the right.
func splitCell(c *table.Cell, cut Cut, share float64, turned turns) table.Cell {
	if !sameWords(c.Text, cut.Left+" "+cut.Right) {
		cut = Cut{Left: c.Text, Unsure: c.Text != ""}
	}
	if cut.Unsure {
		c.Doubts, c.Review = appendNew(unsettledDoubts(c), page.LayoutUnsure), nil
	}
	left, right := partOf(*c, cut.Left), partOf(*c, cut.Right)
	box := turned.upright(c.Page, c.BBox)
	x := box.X0 + share*box.Width()
	left.BBox = turned.shown(c.Page, page.Box{X0: box.X0, Top: box.Top, X1: x, Bottom: box.Bottom})
	right.BBox = turned.shown(c.Page, page.Box{X0: x, Top: box.Top, X1: box.X1, Bottom: box.Bottom})
	right.Col++
	*c = left
	return right
}

func partOf(c table.Cell, text string) table.Cell {
	switch text {
	case c.Text:
	case "":
		return table.Cell{Row: c.Row, Col: c.Col, RowSpan: c.RowSpan, ColSpan: 1, Page: c.Page, BBox: c.BBox}
	default:
		c.Doubts = unsettledDoubts(&c)
		c.Text, c.ReadAs, c.Suggestions, c.WorkedOut, c.Shapes = text, "", nil, false, nil
		if !strings.HasSuffix(text, c.Mark) {
			c.Mark = ""
		}
	}
	c.Doubts, c.Flags = slices.Clone(c.Doubts), nil
	return c
}

func sameWords(a, b string) bool {
	return slices.Equal(slices.Sorted(strings.FieldsSeq(a)), slices.Sorted(strings.FieldsSeq(b)))
}

// CutColumn works out, from where the words lie on the pages, how each cell of a
// column divides at a share of its width.
func CutColumn(doc *table.Document, t *table.Table, col int, share float64, pages []page.Page) []Cut {
	turned := turnsOf(doc.Pages)
	words := map[int][]page.Word{}
	for i := range pages {
		p := &pages[i]
		for _, w := range p.Words {
			w.Box = turned.upright(p.Number, p.Shown(w.Box))
			words[p.Number] = append(words[p.Number], w)
		}
	}
	var cuts []Cut
	for i := range t.Cells {
		if c := &t.Cells[i]; c.Col == col && c.ColSpan == 1 && c.Text != "" {
			cuts = append(cuts, cutCell(c, turned.upright(c.Page, c.BBox), share, words[c.Page]))
		}
	}
	return cuts
}

func cutCell(c *table.Cell, box page.Box, share float64, onPage []page.Word) Cut {
	x := box.X0 + share*box.Width()
	var words []page.Word
	onLeft := 0
	for _, w := range onPage {
		if box.Contains(w.Box.MidX(), w.Box.MidY()) {
			words = append(words, w)
			if w.Box.MidX() < x {
				onLeft++
			}
		}
	}
	switch {
	case len(words) > 0 && onLeft == len(words):
		return Cut{Place: placeOf(c), Left: c.Text}
	case len(words) > 0 && onLeft == 0:
		return Cut{Place: placeOf(c), Right: c.Text}
	case len(words) != len(strings.Fields(c.Text)):
		return Cut{Place: placeOf(c), Left: c.Text, Unsure: true}
	}
	slices.SortFunc(words, func(a, b page.Word) int { return cmp.Compare(a.Box.MidY(), b.Box.MidY()) })
	var left, right []string
	for line := range strings.Lines(c.Text) {
		fields := strings.Fields(line)
		before := 0
		for _, w := range words[:len(fields)] {
			if w.Box.MidX() < x {
				before++
			}
		}
		words = words[len(fields):]
		left, right = appendLine(left, fields[:before]), appendLine(right, fields[before:])
	}
	return Cut{Place: placeOf(c), Left: strings.Join(left, "\n"), Right: strings.Join(right, "\n")}
}

func appendLine(lines, words []string) []string {
	if len(words) == 0 {
		return lines
	}
	return append(lines, strings.Join(words, " "))
}
