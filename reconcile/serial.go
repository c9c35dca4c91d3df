package reconcile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/lexicon"
	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/table"
)

func follows(previous, digits string) bool {
	x, errX := strconv.Atoi(previous)
	y, errY := strconv.Atoi(digits)
	return errX == nil && errY == nil && y == x+1
}

// serial is an id that ends in a number, as 17 and INV-0017 do.
type serial struct {
	*slot
	prefix string
	number int
}

func (a *audit) serialsOf(col int) []serial {
	var all []serial
	named := a.grid.Cols[col].Role.Has(lexicon.ID)
	for s := range a.column(col) {
		coded := s.figure.Kind == figure.Words && !s.key && named
		if !coded && (!s.key || s.Date != "") {
			continue
		}
		text := strings.TrimSuffix(s.Text, ".")
		prefix := strings.TrimRight(text, "0123456789")
		if number, err := strconv.Atoi(text[len(prefix):]); err == nil && (coded || prefix == "") {
			all = append(all, serial{s, prefix, number})
		}
	}
	return all
}

// checkSerials looks for gaps in a column that numbers the rows: the first, or one
// beside it that is headed so. An unbroken run makes no check, since it confirms no figure.
func (a *audit) checkSerials() {
	for col := range min(a.width, 2) {
		named := a.grid.Cols[col].Role.Has(lexicon.ID) && !a.grid.Cols[col].Role.Has(lexicon.Note)
		if serials := a.serialsOf(col); len(serials) > 0 && (col == 0 || named && serials[0].number == 1) {
			a.checkRun(serials, named)
		}
	}
}

func (a *audit) checkRun(serials []serial, named bool) {
	steps, breaks := 0, 0
	for i, s := range serials[1:] {
		switch before := serials[i]; {
		case s.prefix == before.prefix && s.number == before.number+1:
			steps++
		case s.number != 1:
			breaks++
		}
	}
	fewest := 6
	if named && serials[0].number == 1 {
		fewest = 2
	}
	if steps < fewest || breaks > 2+steps/12 {
		return
	}
	for i := 1; i < len(serials); i++ {
		before, s, last := serials[i-1], serials[i], i == len(serials)-1
		switch step := s.number - before.number; {
		case step == 1 || s.prefix != before.prefix:
		case !last && serials[i+1].number == before.number+2:
			if s.Scanned {
				s.raise(table.OutOfOrder)
			}
			i++
		case last && step > 2: // a series of settings often ends in a large one, and a list of codes in 99
		case step > 1 && breaks <= 1+steps/20 && !s.figure.Yearlike() && a.adjoin(before.Row, s.Row):
			a.reportGap(s.slot, before.number, s.number)
		}
	}
}

// adjoin reports whether nothing between two rows could account for a gap in their
// numbers: a new section, or a row whose number was not read.
func (a *audit) adjoin(above, below int) bool {
	return !slices.ContainsFunc(a.Rows[above+1:below], func(r table.Row) bool { return r.Kind != table.Carried })
}

func (a *audit) reportGap(s *slot, before, after int) {
	at := table.Position{Row: s.Row, Col: s.Col}
	c := countCheck("serial_gap", after, before+1)
	c.Target, c.Suspects = &at, []table.Position{at}
	c.Message = fmt.Sprintf("%s: the numbering goes from %d to %d in row %d, so %s may be missing",
		capitalised(a.columnName(s.Col)), before, after, s.Row, plaintext.Count(after-before-1, "row"))
	if a.report(c) {
		s.raise(table.CheckFailed)
	}
}
