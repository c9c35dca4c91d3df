package review

import (
	"cmp"
	"errors"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/queue/store"
	"github.com/crossfoot/crossfoot/internal/testkit/sample"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/reconcile"
	"github.com/crossfoot/crossfoot/table"
)

// misread has 907.15 where 967.15 is printed.
const misread = `
Goods  | Crates | Amount
===
Apples | 120    | 3,024.70
Pears  | 48     | 1,459.20?
Plums  | 35     | 907.15?
Total  | 203    | 5,451.05`

// scanned reads a drawing as a scan whose cells are 100 by 20 points.
func scanned(drawing string) table.Document {
	t := sample.Table(drawing)
	var region page.Box
	for i := range t.Cells {
		c := &t.Cells[i]
		x, y := float64(50+100*c.Col), float64(50+20*c.Row)
		c.BBox = page.Box{X0: x, Top: y, X1: x + float64(100*c.ColSpan), Bottom: y + float64(20*c.RowSpan)}
		c.Scanned, c.ReadConfidence, region = true, 0.9999, region.Union(c.BBox)
		if c.Flags != nil {
			c.Doubts, c.ReadConfidence = []page.Doubt{page.DamagedPrint}, 0.6
		}
	}
	t.Regions = []table.Region{{Page: 1, BBox: region}}
	doc := sample.Document("scan.pdf", t)
	reconcile.Document(doc, reconcile.Options{})
	return *doc
}

// drawn is the reverse of sample.Table, with " / " between rows.
func drawn(t *table.Table) string {
	var rows []string
	for row, cells := range t.Grid() {
		var texts []string
		for col, c := range cells {
			switch {
			case c == nil:
				texts = append(texts, "HOLE")
			case c.Row < row:
				texts = append(texts, "^")
			case c.Col < col:
				texts = append(texts, "<")
			default:
				texts = append(texts, strings.ReplaceAll(c.Text, "\n", "⏎"))
			}
		}
		rows = append(rows, strings.Join(texts, "|"))
	}
	return strings.Join(rows, " / ")
}

// desk is one person at work on one document.
type desk struct {
	t    *testing.T
	name string
	book *Book
	Result
	Receipt
}

func newLog(t *testing.T) *Log { return NewLog(store.Folder(t.TempDir())) }

func sitDown(t *testing.T, name string, log *Log, doc table.Document) *desk {
	t.Helper()
	return sitDownWith(t, name, log, doc, pipeline.Options{})
}

func sitDownWith(t *testing.T, name string, log *Log, doc table.Document, opts pipeline.Options) *desk {
	t.Helper()
	d := &desk{t: t, name: name, book: log.Open(doc, opts)}
	var err error
	if d.Result, err = d.book.Result(t.Context()); err != nil {
		t.Fatal(err)
	}
	return d
}

func (d *desk) table() *table.Table { return &d.Document.Tables[0] }

func (d *desk) cell(row, col int) *table.Cell { return CellAt(d.table(), row, col) }

func (d *desk) at(action Action, row, col int) Entry {
	return Entry{Action: action, Place: placeOf(d.cell(row, col)), Old: d.cell(row, col).Text}
}

func (d *desk) typing(row, col int, text string) Entry {
	e := d.at(SetText, row, col)
	e.New = text
	return e
}

func (d *desk) try(e Entry) (err error) {
	e.By, e.Client = d.name, d.name
	d.Receipt, err = d.book.Record(d.t.Context(), e, d.Seen())
	var readErr error
	d.Result, readErr = d.book.Result(d.t.Context())
	return errors.Join(err, readErr)
}

// do makes a change, whatever its risks.
func (d *desk) do(e Entry) {
	d.t.Helper()
	e.Despite = []Risk{Slip, Breaks, Ends, Loses}
	if err := d.try(e); err != nil {
		d.t.Fatalf("%s: %v", e.Action, err)
	}
}

func (d *desk) expect(drawing string) {
	d.t.Helper()
	if got := drawn(d.table()); got != drawing {
		d.t.Errorf("the table is\n%s\nwant\n%s", got, drawing)
	}
}

func (d *desk) tasks() []Task { return Tasks(&d.Document, nil) }

// answer confirms a task's cells, but for those whose texts are to be retyped.
func (d *desk) answer(task Task, retyped map[string]string) Entry {
	e := Entry{Action: Sheet}
	for _, r := range task.Cells {
		e.Parts = append(e.Parts, Part{Action: SetText, Place: r.Place(), Old: r.Text, New: cmp.Or(retyped[r.Text], r.Text)})
	}
	return e
}
