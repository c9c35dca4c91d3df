package plaintext

import (
	"slices"
	"strings"
	"unicode"

	"github.com/crossfoot/crossfoot/table"
)

// FigureColumns tells the columns in which most cells that say anything are figures.
func FigureColumns(t *table.Table) []bool {
	lead := make([]int, len(t.Columns))
	for i := range t.Cells {
		switch c := &t.Cells[i]; {
		case c.Row < t.HeaderRows || IsNil(c.Text):
		case c.Value != "":
			lead[c.Col]++
		default:
			lead[c.Col]--
		}
	}
	figures := make([]bool, len(lead))
	for col := range lead {
		figures[col] = lead[col] > 0
	}
	return figures
}

// mostReadings is as many as are quicker to step through than to type.
const mostReadings = 3

// Readings gives the other readings of a cell that are worth a person's time, the one that
// was worked out and the first reading before the rest. A figure gets none with a new letter: "l1" would be taken for "11".
func Readings(c *table.Cell) []string {
	readings := []string{}
	newLetter := func(r rune) bool { return unicode.IsLetter(r) && !strings.ContainsRune(c.Text, r) }
	cures := 0
	if c.WorkedOut {
		cures = min(1, len(c.Suggestions))
	}
	for _, other := range slices.Insert(slices.Clone(c.Suggestions), cures, c.ReadAs) {
		lookalike := c.Value != "" && strings.ContainsFunc(other, newLetter)
		if other != "" && other != c.Text && !lookalike && !slices.Contains(readings, other) && len(readings) < mostReadings {
			readings = append(readings, other)
		}
	}
	return readings
}
