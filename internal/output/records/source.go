package records

import (
	"regexp"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/lexicon"
	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/table"
)

// source is a printed table that is read by what it holds, and the records made of it.
type source struct {
	*table.Table
	grid    [][]*table.Cell
	lexicon lexicon.Lexicon
	joiner  *plaintext.Joiner

	result Mapped
	// used says that the result belongs to the document's records.
	used bool
}

func newSources(tables []table.Table, names []string, words lexicon.Lexicon, joiner *plaintext.Joiner) []*source {
	sources := make([]*source, len(tables))
	for i := range tables {
		t := valued(tables[i])
		sources[i] = &source{Table: t, grid: t.Grid(), lexicon: words, joiner: joiner, result: Mapped{Index: i, Table: recordTable(t, names)}}
	}
	return sources
}

// valued gives a value to the amounts that have none: those with a receipt's code for their tax, and
// those in a first line that has passed for a header.
func valued(t table.Table) *table.Table {
	shared := true // a long ledger has no such amount, and is not worth a copy
	for i := range t.Cells {
		c := &t.Cells[i]
		if c.Value != "" || c.Review != nil || !figure.HasDigit(c.Text) {
			continue
		}
		line := c.Text
		if c.Row < t.HeaderRows {
			line = line[strings.LastIndexByte(line, '\n')+1:]
		}
		f, letter := figure.Lettered(line)
		if letter == "" && c.Row < t.HeaderRows {
			f = figure.Parse(line)
		}
		if f.Kind == figure.Number && (f.InCents() || line == c.Text) && !strings.ContainsAny(letter, "KM") {
			if shared {
				t.Cells, shared = slices.Clone(t.Cells), false
			}
			t.Cells[i].Value, t.Cells[i].Unit = f.Value(figure.NoPoint), f.Unit
		}
	}
	return &t
}

// own gives the cell that starts at a position, or else an empty one.
func (s *source) own(row, col int) *table.Cell {
	if col >= 0 {
		if c := s.grid[row][col]; c != nil && c.Row == row && c.Col == col {
			return c
		}
	}
	return &table.Cell{Row: row, Col: col, Confidence: 1}
}

// body yields the rows that are no headers.
func (s *source) body(yield func(row int) bool) {
	for row := s.HeaderRows; row < len(s.Rows); row++ {
		if s.Rows[row].Kind != table.Header && !yield(row) {
			return
		}
	}
}

// count gives the number of a column's cells that pass a test.
func (s *source) count(col int, test func(*table.Cell) bool) (n int) {
	for row := range s.body {
		if c := s.own(row, col); c.Text != "" && c.ColSpan == 1 && test(c) {
			n++
		}
	}
	return n
}

func (s *source) heading(col int) lexicon.Role { return s.lexicon.Read(s.Columns[col].Name) }

// moneyColumns lists the columns that have cents or a currency, or failing any, those that have figures.
func (s *source) moneyColumns() []int {
	var money, figures []int
	for col := range s.Columns {
		values := s.count(col, func(c *table.Cell) bool { return c.Value != "" && c.Unit != "%" })
		days := s.count(col, isDay)
		if values == 0 || days > values || s.heading(col).Has(lexicon.Share) || 3*values < s.count(col, isWords) && col < len(s.Columns)-1 {
			continue
		}
		if figures = append(figures, col); 2*s.count(col, isMoney) >= values {
			money = append(money, col)
		}
	}
	if len(money) == 0 {
		return slices.DeleteFunc(figures, func(col int) bool { return s.heading(col).Has(lexicon.ID) })
	}
	return money
}

func isMoney(c *table.Cell) bool {
	_, decimals, _ := strings.Cut(c.Value, ".")
	return c.Value != "" && c.Unit != "%" && (len(decimals) >= 2 || c.Unit != "")
}

func isWords(c *table.Cell) bool {
	return c.Value == "" && (!figure.Like(c.Text) || wholeWord.MatchString(c.Text)) && figure.Parse(c.Text).Kind == figure.Words && !isDay(c)
}

var wholeWord = regexp.MustCompile(`(?:^|\s)\pL{3,}[\s:.]`)

func isDay(c *table.Cell) bool { return c.Date != "" || c.Value == "" && namesDay(c.Text) }

func namesDay(text string) bool {
	_, dated := figure.ParseDate(text)
	return dated || figure.IsDay(text)
}

// standsForFigure reports whether a cell among amounts has one, readable or not.
func standsForFigure(c *table.Cell) bool {
	return c.Value != "" || (figure.Like(c.Text) || len(c.Flags) > 0) && !isWords(c) && figure.Parse(c.Text).Kind != figure.Nil ||
		c.Review != nil && c.Review.Verdict == table.Illegible
}

// label joins the words of a row between two columns.
func (s *source) label(row, from, to int) string {
	var words []string
	for col := from; col < to; col++ {
		if c := s.own(row, col); isWords(c) {
			words = append(words, s.joiner.Text(c))
		}
	}
	return strings.Join(words, " ")
}

// describing gives the columns that say what each row is: the one headed so or else the
// wordiest, with those after it that have no heading of their own.
func (s *source) describing(from, to int, taken []int) []int {
	best, most := -1, 0
	for col := from; col < to; col++ {
		letters := 0
		s.count(col, func(c *table.Cell) bool {
			if isWords(c) {
				letters += len(c.Text)
			}
			return false
		})
		if letters > 0 && s.lexicon.Holds(s.Columns[col].Name, lexicon.Description) {
			letters += 1 << 30
		}
		if letters > most && !slices.Contains(taken, col) {
			best, most = col, letters
		}
	}
	if best < 0 {
		return nil
	}
	cols := []int{best}
	for col := best + 1; col < to && !slices.Contains(taken, col) && slices.Contains([]string{"", s.Columns[best].Name}, s.Columns[col].Name); col++ {
		cols = append(cols, col)
	}
	return cols
}

// joined makes one cell of texts, with the flags of all.
func (s *source) joined(cells ...*table.Cell) table.Cell {
	out := table.Cell{Confidence: 1}
	for _, c := range cells {
		text := s.joiner.Text(c)
		if text != "" && out.Text == "" {
			out.BBox, out.Scanned = c.BBox, c.Scanned
		}
		out.Text, out.Flags, out.Confidence = strings.TrimSpace(out.Text+" "+text), append(out.Flags, c.Flags...), min(out.Confidence, c.Confidence)
	}
	return out
}

// numbered gives a copy of a cell that holds a plain value, or else its text.
func numbered(from *table.Cell, value string) table.Cell {
	c := *from
	c.Text, c.Value, c.Date, c.Unit, c.Mark, c.Bold = value, value, "", "", "", false
	if value == "" && standsForFigure(from) {
		c.Text = plaintext.Printed(from)
	}
	return c
}

func (s *source) pageOf(row int) int { return pageOf(s.Table, s.grid, row) }

// fail notes a problem with a row, or with the Whole, and flags the cells.
func (s *source) fail(row int, message string, cells ...*table.Cell) {
	problem := Problem{Row: row, Page: firstPage(s.Table), Message: message}
	if row >= 0 {
		problem.Page = s.pageOf(row)
	}
	s.result.Problems, s.used = append(s.result.Problems, problem), true
	for _, c := range cells {
		misfit(c)
	}
}

func (s *source) add(row int, cells ...table.Cell) {
	addRecord(&s.result.Table, table.Data, s.pageOf(row), cells)
	s.used = true
}

// disputed reports whether one of the table's own checks did not pass. It has then said
// enough, and a person may have accepted it. A row of Whole stands for any.
func (s *source) disputed(row int) bool {
	return slices.ContainsFunc(s.Checks, func(c table.Check) bool {
		return c.Status != table.Passed && (row == Whole || c.Target != nil && c.Target.Row == row)
	})
}
