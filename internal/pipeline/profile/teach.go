package profile

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/lexicon"
	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/internal/print/wording"
	"github.com/crossfoot/crossfoot/reconcile"
	"github.com/crossfoot/crossfoot/table"
)

//go:embed taught.yaml.tmpl
var taughtText string

// lesson is what one table says about its series.
type lesson struct {
	File, Pages, Lang, Locale string
	NeedsReview               bool
	Columns                   []taughtColumn
	// Across holds the sums of columns, and Down those of rows, which other pages may not have.
	Across, Down []reconcile.Sum
	// Totals are the labels of total rows that the lexicon does not know.
	Totals, Names []string
}

type taughtColumn struct {
	reconcile.Column
	Width float64
	// Doubtful says that its heading is flagged.
	Doubtful bool
	// Facing says that it is the first on the right of two facing pages.
	Facing bool
	// Stray says that it holds only a few doubtful scraps, which other pages will not have.
	Stray bool
}

// Teach writes a commented profile for the pages that are like the largest table of doc.
// base has the settings that it was read with.
func Teach(doc *table.Document, base Profile) ([]byte, error) {
	if len(doc.Tables) == 0 {
		return nil, errors.New("no table was found to learn from; try another page, or --area")
	}
	t := slices.MaxFunc(doc.Tables, func(a, b table.Table) int { return len(a.Cells) - len(b.Cells) })
	grid := t.Grid()
	l := lesson{
		File: plaintext.Line(doc.File), Pages: strings.Trim(fmt.Sprint(t.Pages), "[]"), NeedsReview: t.Status == table.NeedsReview,
		Lang: base.Options.Lang, Locale: base.Options.Reconcile.Locale, Columns: columnsOf(&t, grid),
	}
	labels := l.learnLabels(&t, grid)
	l.Across = sumsOf(&t, "row_total", func(at table.Position) string { return l.Columns[at.Col].Name })
	l.Down = sumsOf(&t, "column_total", func(at table.Position) string { return labels[at.Row] })

	var text strings.Builder
	quoted := func(texts []string) string {
		all := make([]string, len(texts))
		for i := range texts {
			all[i] = strconv.Quote(texts[i])
		}
		return strings.Join(all, ", ")
	}
	err := template.Must(template.New("").Funcs(template.FuncMap{"quoted": quoted}).Parse(taughtText)).Execute(&text, l)
	// A profile with this sign would be taken for one in another encoding.
	return []byte(strings.ReplaceAll(text.String(), "\ufffd", "?")), err
}

// columnsOf gives each column a name of its own.
func columnsOf(t *table.Table, grid [][]*table.Cell) []taughtColumn {
	columns, seen := make([]taughtColumn, len(t.Columns)), map[string]bool{}
	pageBefore, last := 0, 0
	for col, column := range t.Columns {
		c := &columns[col]
		if c.Name = wording.OneLine(column.Name); plaintext.Key(c.Name) == "" {
			c.Name = "Column " + strconv.Itoa(col+1)
		} else if seen[plaintext.Key(c.Name)] {
			c.Name, c.Heading = fmt.Sprintf("%s (%d)", c.Name, col+1), c.Name
		}
		seen[plaintext.Key(c.Name)] = true
		c.Doubtful = slices.ContainsFunc(grid[:t.HeaderRows], func(row []*table.Cell) bool { return row[col] != nil && len(row[col].Flags) > 0 })
		var cells []*table.Cell
		for _, row := range grid[t.HeaderRows:] {
			if row[col] != nil && row[col].ColSpan == 1 {
				cells = append(cells, row[col])
			}
		}
		if len(cells) == 0 {
			continue
		}
		c.Type, c.Width = typeOf(cells), widthOf(cells, sideways(grid))
		headless := t.HeaderRows > 0 && (grid[t.HeaderRows-1][col] == nil || grid[t.HeaderRows-1][col].Text == "" || grid[t.HeaderRows-1][col].ColSpan > 1)
		page := cells[len(cells)-1].Page
		if c.Stray = col > 0 && headless && isScraps(cells); c.Stray {
			if page == pageBefore {
				columns[last].Width = math.Round(10*(columns[last].Width+c.Width)) / 10
			}
			continue
		}
		c.Facing, pageBefore, last = col > 0 && page > pageBefore, page, col
	}
	if slices.ContainsFunc(columns, func(c taughtColumn) bool { return c.Width == 0 }) {
		for col := range columns {
			columns[col].Width, columns[col].Facing = 0, false
		}
	}
	return columns
}

// isScraps reports whether few of a column's cells are filled, and those mostly in doubt.
func isScraps(cells []*table.Cell) bool {
	filled, sure := 0, 0
	for _, c := range cells {
		if c.Text != "" {
			if filled++; len(c.Flags) == 0 {
				sure++
			}
		}
	}
	return filled > 0 && 4*filled < len(cells) && 2*sure <= filled
}

// typeOf is empty for a column whose cells do not show it, as when all are dashes.
func typeOf(cells []*table.Cell) reconcile.ColumnType {
	counts := map[reconcile.ColumnType]int{}
	for _, c := range cells {
		switch {
		case len(c.Flags) > 0:
		case c.Value != "":
			counts[reconcile.NumberColumn]++
		case c.Date != "":
			counts[reconcile.DateColumn]++
		case figure.Parse(c.Text).Kind == figure.Words || figure.HasDigit(c.Text):
			counts[reconcile.TextColumn]++
		}
	}
	for _, kind := range []reconcile.ColumnType{reconcile.NumberColumn, reconcile.DateColumn} {
		if counts[kind] > counts[reconcile.TextColumn] {
			return kind
		}
	}
	if counts[reconcile.TextColumn] > 0 && counts[reconcile.NumberColumn] == 0 {
		return reconcile.TextColumn
	}
	return ""
}

// sideways reports whether the rows run up or down the page as it is shown.
func sideways(grid [][]*table.Cell) bool {
	row := grid[len(grid)-1]
	first, last := row[0], row[len(row)-1]
	return first != nil && last != nil && first.Page == last.Page && math.Abs(first.BBox.MidY()-last.BBox.MidY()) > math.Abs(first.BBox.MidX()-last.BBox.MidX())
}

func widthOf(cells []*table.Cell, sideways bool) float64 {
	widths := make([]float64, len(cells))
	for i, c := range cells {
		if widths[i] = c.BBox.Width(); sideways {
			widths[i] = c.BBox.Height()
		}
	}
	slices.Sort(widths)
	return math.Round(10*widths[len(widths)/2]) / 10
}

// learnLabels keeps the labels that are not in doubt, and gives each row's.
func (l *lesson) learnLabels(t *table.Table, grid [][]*table.Cell) []string {
	labels, joiner := make([]string, len(grid)), plaintext.NewJoiner([]table.Table{*t})
	for row := t.HeaderRows; row < len(grid); row++ {
		for _, c := range grid[row] {
			if c == nil || c.Value != "" || c.Date != "" || len(lexicon.Words(c.Text)) == 0 {
				continue
			}
			text := wording.OneLine(joiner.Join(strings.TrimSuffix(c.Text, c.Mark)))
			if labels[row] = cmp.Or(labels[row], text); len(c.Flags) == 0 && !slices.Contains(l.Names, text) {
				l.Names = append(l.Names, text)
			}
		}
		// A person's word, since a sum that heads its parts may have the name of a place.
		if kind := t.Rows[row]; kind.Fixed && kind.Kind == table.Total && labels[row] != "" && !lexicon.Read(labels[row]).Sums() {
			l.Totals = append(l.Totals, labels[row])
		}
	}
	return labels
}

// sumsOf gives the sums of one kind that pass more often than not. name is that of a cell's line.
func sumsOf(t *table.Table, kind string, name func(table.Position) string) (sums []reconcile.Sum) {
	lead, parts := map[string]int{}, map[string][]table.Position{}
	var totals []string
	for _, c := range t.Checks {
		if c.Kind != kind || c.Target == nil || name(*c.Target) == "" {
			continue
		}
		total := name(*c.Target)
		if !slices.Contains(totals, total) {
			totals = append(totals, total)
		}
		if lead[total]--; c.Status == table.Passed {
			// A blank cell is in no check, so one check may lack a part.
			lead[total], parts[total] = lead[total]+2, append(parts[total], c.Cells...)
		}
	}
	for _, total := range totals {
		sum := reconcile.Sum{Total: total}
		slices.SortStableFunc(parts[total], func(a, b table.Position) int {
			if kind == "row_total" {
				return a.Col - b.Col
			}
			return a.Row - b.Row
		})
		for _, at := range parts[total] {
			sum.Of = append(sum.Of, name(at))
		}
		if sum.Of = slices.Compact(sum.Of); lead[total] > 0 && len(sum.Of) > 1 && !slices.Contains(sum.Of, "") {
			sums = append(sums, sum)
		}
	}
	return sums
}
