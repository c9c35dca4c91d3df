package export

import (
	"bufio"
	"encoding/csv"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/table"
)

// newCSVWriter gives two writers on one buffer, whose Flush reports any earlier error.
func newCSVWriter(w io.Writer, opts Options) (*bufio.Writer, *csv.Writer) {
	buffer := bufio.NewWriterSize(w, 64<<10)
	if opts.BOM {
		_, _ = buffer.WriteString(byteOrderMark)
	}
	out := csv.NewWriter(buffer)
	out.Comma, _ = opts.delimiter()
	return buffer, out
}

// WriteList writes lines of text as CSV that a spreadsheet takes for text.
func WriteList(w io.Writer, lines [][]string, opts Options) error {
	buffer, out := newCSVWriter(w, opts)
	for _, line := range lines {
		writeInert(out, line)
	}
	return buffer.Flush()
}

func writeInert(out *csv.Writer, line []string) {
	for col, text := range line {
		line[col] = inert(text)
	}
	_ = out.Write(line)
}

// writeCSV marks each table where an output has more than one: an empty line
// between them, and above each a line that begins with #.
func (b book) writeCSV(w io.Writer) error {
	buffer, out := newCSVWriter(w, b.opts)
	for i, s := range b.excerpts {
		if i > 0 {
			_ = out.Write(nil)
		}
		if b.opts.Shared || len(b.excerpts) > 1 {
			_ = out.Write([]string{plaintext.Line("# " + b.name + ": " + s.caption())})
		}
		b.csvTable(out, s.Table)
	}
	return buffer.Flush()
}

func (b book) csvTable(out *csv.Writer, t *table.Table) {
	figures, mixed := plaintext.FigureColumns(t), mixedCurrencies(t)
	if b.opts.AsPrinted {
		mixed = nil
	}
	header := headerLine(t)
	for _, col := range mixed {
		header = append(header, columnName(t, col)+" (currency)")
	}
	writeInert(out, header)
	for _, row := range t.Grid()[t.HeaderRows:] {
		line := make([]string, len(row), len(header))
		for col, c := range row {
			switch {
			case b.opts.AsPrinted:
				line[col] = b.joiner.Text(c)
			case !figures[col] || !plaintext.IsNil(plaintext.Printed(c)):
				line[col] = b.joiner.Value(c)
			}
		}
		for _, col := range mixed {
			if line = append(line, ""); row[col] != nil {
				line[len(line)-1] = row[col].Unit
			}
		}
		writeInert(out, line)
	}
}

// mixedCurrencies lists the columns whose bare values would pass for one currency.
func mixedCurrencies(t *table.Table) []int {
	var mixed []int
	units := make([]string, len(t.Columns))
	for i := range t.Cells {
		if c := &t.Cells[i]; c.Unit != "" && c.Unit != "%" {
			if units[c.Col] != "" && units[c.Col] != c.Unit {
				mixed = union(mixed, []int{c.Col})
			}
			units[c.Col] = c.Unit
		}
	}
	slices.Sort(mixed)
	return mixed
}

// inert keeps a spreadsheet from running text, and a terminal from obeying it.
func inert(text string) string {
	if text = plaintext.Visible(text); looksLikeFormula(text) {
		return "'" + text
	}
	return text
}

// looksLikeFormula lets a signed figure and a run of dashes pass.
func looksLikeFormula(text string) bool {
	text = strings.TrimLeftFunc(text, unicode.IsSpace)
	switch first, size := utf8.DecodeRuneInString(text); first {
	case '=', '@', '＝', '＠':
		return true
	case '+', '-', '＋', '－':
		return !plaintext.IsNil(text) && strings.ContainsFunc(text[size:], func(r rune) bool {
			return !unicode.IsDigit(r) && !unicode.Is(unicode.Zs, r) && !unicode.Is(unicode.Sc, r) && !strings.ContainsRune(".,'’·%", r)
		})
	}
	return false
}
