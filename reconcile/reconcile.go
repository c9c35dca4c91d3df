package reconcile

import (
	"slices"

	"github.com/crossfoot/crossfoot/internal/cores"
	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/lexicon"
	"github.com/crossfoot/crossfoot/reconcile/internal/relation"
	"github.com/crossfoot/crossfoot/table"
)

// tablesPerCore is the fewest tables that are worth a core of their own.
const tablesPerCore = 8

// Document derives values, checks, flags and statuses from the texts and doubts
// of doc, in place. It can run again after an edit.
func Document(doc *table.Document, opts Options) {
	cells := packed.Pack(doc)
	Packed(cells, opts)
	cells.Unpack()
}

// Packed is [Document] for this module's pipeline.
func Packed(whole packed.Document, opts Options) {
	for c := range whole.All {
		startAfresh(c)
	}
	doc, words, spelling := whole.Frame, lexicon.New(opts.Labels), newSpeller(whole, opts.Names)
	spelling.mendLabels(whole)
	audits := make([]*audit, len(doc.Tables))
	each := func(do func(a *audit)) { cores.Each(len(audits), tablesPerCore, func(i int) { do(audits[i]) }) }
	cores.Each(len(audits), tablesPerCore, func(i int) { audits[i] = newAudit(&doc.Tables[i], whole.Cells[i], words, opts) })
	language := languageOf(audits)
	each(func(a *audit) {
		a.words = words.In(language)
		a.fitTemplate()
		a.describeColumns()
		a.surveyColumns()
	})
	usage := usageOf(doc, audits, language, opts)
	doc.DateOrder = usage.dateOrder()
	each(func(a *audit) {
		a.readValues(usage)
		a.readDates(usage)
		a.findRelations()
		a.reconsiderPoints()
	})
	habits := habitsOf(audits)
	each(func(a *audit) {
		a.settleRelations(habits)
		a.excuseMisfits()
		a.repair()
		a.nameRows()
	})
	tieTables(doc, audits)
	learnTypeface(audits)
	each(func(a *audit) {
		a.judgeLabels(spelling)
		a.weighReadings()
		a.reportRelations()
		a.checkSerials()
	})
	cores.Each(len(audits), tablesPerCore, func(i int) { audits[i].checkPrintedCount(audits[:i]) })
	checkPages(doc, audits)
	checkExpectations(audits, opts)
	checkDeclared(audits, opts)
	flagPages(doc)
	flagMisfits(doc, audits, opts)
	for _, a := range audits {
		a.flag(doc)
		a.Status = a.status(doc)
	}
	doc.Status = statusOf(doc)
}

// startAfresh takes back what an earlier run made of a cell.
func startAfresh(c *packed.Cell) {
	if c.Noted() {
		withdrawCure(c.Notes)
		undoRepair(c)
		c.Flags = nil
	}
	c.Value, c.Unit, c.Date, c.Covered = "", "", "", false
}

// audit is the work on one table.
type audit struct {
	*table.Table
	// Cells hides the table's own, which are out of date.
	Cells packed.Cells
	opts  Options
	words lexicon.Lexicon
	// slots has one element for each position, row by row, as grid.Entries has.
	slots []slot
	width int
	// scanned and doubted say that some cell is so.
	scanned, doubted bool
	// fitted says that the table has the columns of the template.
	fitted  bool
	surveys []survey
	// points holds each column's decimal point.
	points []point
	// rising says that a triangle which points up marks a rise, and no minus.
	rising       bool
	negativeSide figure.Side
	patterns     []pattern
	// places is the number of decimals of the grid's smallest step, and digits the most that a figure may have.
	places, digits int
	grid           relation.Grid
	relations      []relation.Relation
	// guesses lists the garbled cells that the search took by their likeliest reading.
	guesses []int
	// ties holds the checks of the relations that are a Tie, in their order.
	ties []table.Check
	// declared holds the totals of those of the profile's sums that the table has.
	declared []string
	uses     *uses
	// accepted holds the failed checks that a person accepted before this run.
	accepted map[checkKey]bool
}

// slot is what is known of the cell that starts at a position.
type slot struct {
	*packed.Cell
	// figure may be shared, so it is replaced and never changed.
	figure *figure.Figure
	// key says that the cell holds an id, a year or a date.
	key bool
	// debit says that a DR in the next cell makes the figure negative in sums.
	debit bool
	// misfit says that a scanned text does not look like its column.
	misfit bool
	// lacking says that a cell among figures has no value, and is no nil.
	lacking bool
	// cleared says that checks have answered the doubts about the digits, and
	// placed those about the row and column.
	cleared, placed bool
	// vouched says that digits like one of its own proved right elsewhere, and reopened is
	// the share of them that proved misread.
	vouched  bool
	reopened float64
	// odds are those of the text being wrong, given the checks.
	odds float64
}

func newAudit(t *table.Table, cells packed.Cells, words lexicon.Lexicon, opts Options) *audit {
	a := &audit{Table: t, Cells: cells, opts: opts, words: words, width: len(t.Columns), accepted: acceptedChecks(t.Checks)}
	t.Checks, t.Flags, t.Coverage = []table.Check{}, nil, table.Coverage{}
	for i := range t.Rows {
		if row := &t.Rows[i]; !row.Fixed && row.Kind != table.Header && row.Kind != table.Section {
			row.Kind = table.Data
		}
	}
	a.slots = slices.Repeat([]slot{{figure: &noFigure}}, len(t.Rows)*a.width)
	for c := range cells.All {
		if c.Row >= 0 && c.Row < len(t.Rows) && c.Col >= 0 && c.Col < a.width {
			a.slots[c.Row*a.width+c.Col] = slot{Cell: c, figure: shared(parse(c, c.Text))}
			a.scanned, a.doubted = a.scanned || c.Scanned, a.doubted || len(c.Doubts) > 0
		}
	}
	return a
}

func (a *audit) isHeader(row int) bool {
	return a.Rows[row].Kind == table.Header || row < a.HeaderRows && !a.Rows[row].Fixed
}

// column yields the slots of a column that hold a cell, below the header.
func (a *audit) column(col int) func(yield func(*slot) bool) {
	return func(yield func(*slot) bool) {
		for row := range a.Rows {
			if s := &a.slots[row*a.width+col]; s.Cell != nil && !a.isHeader(row) && !yield(s) {
				return
			}
		}
	}
}

// body yields every cell outside the headers, with its position.
func (a *audit) body(yield func(at int, s *slot) bool) {
	for at := range a.slots {
		if s := &a.slots[at]; s.Cell != nil && !a.isHeader(s.Row) && !yield(at, s) {
			return
		}
	}
}

func (a *audit) row(row int) []slot { return a.slots[row*a.width : (row+1)*a.width] }

func (a *audit) position(at int) table.Position {
	return table.Position{Row: at / a.width, Col: at % a.width}
}
