package export

import (
	"cmp"
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/table"
)

// The columns are fixed, so that any number of documents can follow one header. What
// goes beyond the last label or heading is joined to it.
const longLabels, longHeadings, levelMark = 3, 4, " | "

var longHeader = strings.Fields(`file page table title context section row row_kind indent label_1 label_2 label_3
	col column heading_1 heading_2 heading_3 heading_4 text value unit scale confidence covered flags reviewed_by x0 top x1 bottom`)

// longWriter writes a line for each figure, and holds nothing back.
type longWriter struct {
	out *csv.Writer
}

func newLongWriter(w io.Writer, opts Options) longWriter {
	_, out := newCSVWriter(w, opts)
	_ = out.Write(longHeader) // The flush reports it.
	return longWriter{out: out}
}

func (l longWriter) add(v *view) error {
	for _, p := range v.doc.Pages {
		if p.Outcome == table.PageFailed {
			l.lack(v.doc.File, strconv.Itoa(p.Page), "page:failed")
		}
	}
	for _, s := range v.excerpts {
		s.Table = s.printed
		l.addTable(s, v)
	}
	return l.flush()
}

// lack gives what could not be read a line too, so that its figures are not missing in silence.
func (l longWriter) lack(file, page, flag string) {
	line := make([]string, len(longHeader))
	line[0], line[1], line[slices.Index(longHeader, "flags")] = field(file), page, flag
	_ = l.out.Write(line)
}

func (l longWriter) flush() error {
	l.out.Flush()
	return l.out.Error()
}

func field(text string) string { return inert(plaintext.Line(text)) }

func (l longWriter) addTable(s excerpt, v *view) {
	grid := s.Grid()
	labels, figures := labelColumns(s.Table)
	sections, columns := sectionsOf(s.Table, grid, v.joiner), make([]labelled, len(s.Columns))
	for col := range columns {
		var above []*table.Cell
		for _, cells := range grid[:s.HeaderRows] {
			above = append(above, cells[col])
		}
		above = slices.DeleteFunc(slices.Compact(above), func(c *table.Cell) bool { return plaintext.Printed(c) == "" })
		columns[col] = labelledBy(above, longHeadings, "heading:", v.joiner.Text)
	}
	var context []string
	for _, f := range s.Context {
		context = append(context, f.Label+": "+f.Value)
	}
	file, about := field(s.file), []string{strconv.Itoa(s.number), field(s.Title), field(strings.Join(context, levelMark))}
	var line []string
	for row := s.HeaderRows; row < len(grid); row++ {
		if v.opts.DataOnly && s.Rows[row].Kind != table.Data {
			continue
		}
		var beside []*table.Cell
		for _, col := range labels {
			beside = append(beside, grid[row][col])
		}
		stub := labelledBy(slices.Compact(beside), longLabels, "label:", v.joiner.Value)
		for col, c := range grid[row] {
			if c == nil || c.Row != row || c.Col != col || c.Value == "" && (!figures[col] || c.Text == "" && len(c.Flags) == 0 && c.Review == nil) {
				continue
			}
			flags := slices.Concat(prefixed("", c.Flags), stub.flags, columns[col].flags, prefixed("table:", s.Flags), prefixed("page:", s.pageFlags[c.Page]))
			line = append(append(line[:0], file, strconv.Itoa(c.Page)), about...)
			line = append(append(line, field(sections[row]), strconv.Itoa(row), string(s.Rows[row].Kind), strconv.Itoa(s.Rows[row].Indent)), stub.levels...)
			line = append(append(line, strconv.Itoa(col), field(s.Columns[col].Name)), columns[col].levels...)
			line = append(line, field(v.joiner.Text(c)), c.Value, field(cmp.Or(c.Unit, s.Columns[col].Unit)), field(s.Scale))
			_ = l.out.Write(appendEvidence(line, c, flags))
		}
	}
}

func appendEvidence(line []string, c *table.Cell, flags []string) []string {
	number := func(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }
	covered, reviewer := "0", ""
	if c.Covered {
		covered = "1"
	}
	if c.Review != nil {
		reviewer = field(cmp.Or(c.Review.By, "(unnamed)"))
	}
	return append(line, number(c.Confidence), covered, strings.Join(flags, " "), reviewer, number(c.BBox.X0), number(c.BBox.Top), number(c.BBox.X1), number(c.BBox.Bottom))
}

// labelled is what names a row or a column. A doubt about that is one about its figures.
type labelled struct{ levels, flags []string }

func labelledBy(cells []*table.Cell, levels int, prefix string, text func(*table.Cell) string) labelled {
	l := labelled{levels: make([]string, levels)}
	for i, c := range cells {
		if c == nil {
			continue
		}
		level := &l.levels[min(i, levels-1)]
		if i >= levels {
			*level += levelMark
		}
		*level += text(c)
		l.flags = union(l.flags, prefixed(prefix, c.Flags))
	}
	for i, level := range l.levels {
		l.levels[i] = field(level)
	}
	return l
}

func prefixed(prefix string, flags []table.Flag) (names []string) {
	for _, flag := range flags {
		names = append(names, prefix+string(flag))
	}
	return names
}

// labelColumns lists the columns of words, dates and ids. A table that has none, as one
// by age, is labelled by its first. A column in which nothing could be read holds figures.
func labelColumns(t *table.Table) (labels []int, figures []bool) {
	figures = plaintext.FigureColumns(t)
	worded := make([]bool, len(figures))
	for i := range t.Cells {
		if c := &t.Cells[i]; c.Row >= t.HeaderRows && !plaintext.IsNil(c.Text) {
			worded[c.Col] = true
		}
	}
	for col := range figures {
		if figures[col] = figures[col] || !worded[col]; !figures[col] {
			labels = append(labels, col)
		}
	}
	if len(labels) == 0 && len(figures) > 1 {
		labels = []int{0}
	}
	return labels, figures
}

// sectionsOf gives each row the section rows that it stands under, outermost first. One
// section holds another that is indented further, or that follows it at once. A sum
// closes its section, and the only sum of several sections belongs to none.
func sectionsOf(t *table.Table, grid [][]*table.Cell, joiner *plaintext.Joiner) []string {
	type section struct {
		path  string
		depth int
	}
	var open []section
	paths, opened, sums := make([]string, len(grid)), 0, 0
	for row := t.HeaderRows; row < len(grid); row++ {
		r, last := t.Rows[row], row == len(grid)-1
		switch {
		case r.Kind == table.Section:
			depth := 2 * r.Indent
			if last || t.Rows[row+1].Kind != table.Section {
				depth++
			}
			open = slices.DeleteFunc(open, func(s section) bool { return s.depth >= depth })
			var words []string
			for _, c := range slices.Compact(slices.Clone(grid[row])) {
				words = append(words, strings.Fields(joiner.Text(c))...)
			}
			path := strings.Join(words, " ")
			if len(open) > 0 {
				path = open[len(open)-1].path + levelMark + path
			}
			open, opened = append(open, section{path, depth}), opened+1
		case isSum(r.Kind) && last && sums == 0 && opened > 1:
			open = nil
		}
		if len(open) > 0 {
			paths[row] = open[len(open)-1].path
		}
		if isSum(r.Kind) {
			// Further data in a section shows that the sum was one of a part.
			if sums++; len(open) > 0 && (last || t.Rows[row+1].Kind != table.Data) && t.Rows[min(row+1, len(grid)-1)].Kind != table.Carried {
				open = open[:len(open)-1]
			}
		}
	}
	return paths
}
