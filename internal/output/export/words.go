package export

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/table"
)

// fewCells is how many flagged cells are named where room is short.
const fewCells = 3

// caption names an excerpt: "Table 2: Deliveries (pages 3-4)".
func (s excerpt) caption() string {
	caption := "Table " + strconv.Itoa(s.number)
	if s.Title != "" {
		caption += ": " + plaintext.Line(s.Title)
	}
	if len(s.Pages) > 0 {
		caption += " (" + pagesOf(s.Pages) + ")"
	}
	return caption
}

func pagesOf(pages []int) string {
	if first, last := slices.Min(pages), slices.Max(pages); first != last {
		return fmt.Sprintf("pages %d-%d", first, last)
	}
	return fmt.Sprintf("page %d", pages[0])
}

// verdict words a table's status with the evidence for it.
func verdict(t *table.Table) string {
	status := strings.ReplaceAll(string(t.Status), "_", " ")
	if len(t.Checks) == 0 {
		return status + ": it has no arithmetic to check"
	}
	passed := 0
	for _, check := range t.Checks {
		if check.Status == table.Passed {
			passed++
		}
	}
	return fmt.Sprintf("%s: %d of %s passed, covering %d of %s", status, passed, plaintext.Count(len(t.Checks), "check"),
		t.Coverage.Covered, plaintext.Count(t.Coverage.Figures, "figure"))
}

// surroundings lists what is printed around a table.
func surroundings(t *table.Table) []string {
	var lines []string
	for _, field := range t.Context {
		lines = append(lines, field.Label+": "+field.Value)
	}
	if t.Scale != "" {
		lines = append(lines, "scale: "+t.Scale)
	}
	return append(lines, t.Footnotes...)
}

func reasons(flags []table.Flag) string {
	var said []string
	for _, flag := range flags {
		if reason := strings.TrimSuffix(flag.Reason(), ".") + "."; !slices.Contains(said, reason) {
			said = append(said, reason)
		}
	}
	return strings.Join(said, " ")
}

// doubt says why a cell is flagged, and what else it may be.
func doubt(c *table.Cell) string {
	text := reasons(c.Flags)
	if c.ReadAs != "" {
		text += " It was first read as " + c.ReadAs + "."
	}
	if others := slices.DeleteFunc(plaintext.Readings(c), func(other string) bool { return other == c.ReadAs }); len(others) > 0 {
		text += " It may be " + strings.Join(others, " or ") + "."
	}
	return text
}

// concerns lists why a table needs review, naming at most that many cells.
func concerns(t *table.Table, cells int) []string {
	var lines []string
	for _, check := range t.Checks {
		if check.Status == table.Failed {
			lines = append(lines, check.Message)
		}
	}
	if len(t.Flags) > 0 {
		lines = append(lines, reasons(t.Flags))
	}
	flagged := 0
	for i := range t.Cells {
		c := &t.Cells[i]
		if len(c.Flags) == 0 {
			continue
		}
		if flagged++; flagged <= cells {
			lines = append(lines, fmt.Sprintf("row %d, page %d, %s is \"%s\": %s", c.Row, c.Page, columnName(t, c.Col), plaintext.Printed(c), doubt(c)))
		}
	}
	if cells > 0 && flagged > cells {
		lines = append(lines, plaintext.Count(flagged-cells, "more flagged cell"))
	}
	return lines
}

func columnName(t *table.Table, col int) string {
	return cmp.Or(t.Columns[col].Name, "column "+strconv.Itoa(col))
}

// documentConcerns lists the reasons for review that belong to no one table.
func documentConcerns(doc *table.Document, withFailed bool) []string {
	var lines []string
	for _, lost := range doc.Unplaced {
		if lost.Page == 0 {
			lines = append(lines, lost.Reason)
		} else {
			lines = append(lines, fmt.Sprintf("page %d: correction %d could not be placed: %s", lost.Page, lost.Seq, lost.Reason))
		}
	}
	for _, p := range doc.Pages {
		if p.Outcome == table.PageFailed && withFailed {
			lines = append(lines, fmt.Sprintf("page %d could not be read: %s", p.Page, p.Error))
		}
		if len(p.Flags) > 0 {
			lines = append(lines, fmt.Sprintf("page %d: %s", p.Page, reasons(p.Flags)))
		}
	}
	return lines
}

// headerLine gives one name for each column, with its unit. A table that has no
// headings gets numbers, so that its first row is not taken for them.
func headerLine(t *table.Table) []string {
	named := slices.ContainsFunc(t.Columns, func(c table.Column) bool { return c.Name != "" })
	names := make([]string, len(t.Columns))
	for col, column := range t.Columns {
		switch names[col] = column.Name; {
		case !named:
			names[col] = columnName(t, col)
		case !strings.HasSuffix(strings.TrimRight(column.Name, ")]"), strings.Trim(column.Unit, "()[]")):
			names[col] = strings.TrimSpace(column.Name + " (" + strings.Trim(column.Unit, "()[]") + ")")
		}
	}
	return names
}

func isSum(kind table.RowKind) bool { return kind == table.Total || kind == table.Subtotal }
