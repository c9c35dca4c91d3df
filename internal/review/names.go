package review

import (
	"regexp"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

// RowName joins up to two labels at the start of a cell's row. A row that starts
// with a figure, such as a day or an item number, goes by that.
func RowName(t *table.Table, of *table.Cell) string {
	var labels []string
	for col := 0; col < of.Col && len(labels) < 2; col++ {
		c := CellAt(t, of.Row, col)
		if c == nil || c.Col != col || c.Text == "" {
			continue
		}
		if c.Value != "" && col > 0 {
			break
		}
		labels = append(labels, strings.Join(strings.Fields(c.Text), " "))
	}
	return strings.Join(labels, " · ")
}

// Reasons words a cell's flags. Signs, points and checks say nothing of a label.
func Reasons(c *table.Cell) []string {
	var reasons []string
	for _, flag := range c.Flags {
		onFigures := flag == table.LowConfidence || flag == table.Flag(page.PointUnsure) || flag == table.Flag(page.SignUnsure)
		if onFigures && !isFigureLike(c.Text) {
			reasons = appendNew(reasons, "The reading is not sure.")
		} else {
			reasons = appendNew(reasons, ForClerk(flag.Reason()))
		}
	}
	return reasons
}

// optionClause is a sentence or a clause that names an option of the command.
var optionClause = regexp.MustCompile(`(\. |, |; )[^.,;]* --[a-z][^.]*\.?`)

// ForClerk takes out of a reason what only those who run the command can act on.
func ForClerk(reason string) string { return optionClause.ReplaceAllString(reason, ".") }

// Suggestions are the other readings worth a key. Where the cell or one of them is a
// figure, all are.
func Suggestions(c *table.Cell) []string {
	readings := plaintext.Readings(c)
	isFigure := func(text string) bool { return figure.Is(strings.TrimSuffix(text, c.Mark)) }
	if c.Date != "" || c.Value == "" && !slices.ContainsFunc(readings, isFigure) {
		return readings
	}
	return slices.DeleteFunc(readings, func(other string) bool { return !isFigure(other) })
}

func isFigureLike(text string) bool { return figure.Is(text) || figure.Like(text) }
