package tags

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/crossfoot/crossfoot/internal/print/figure"
)

// checkWraps sees that the lines of wrapped cells are not tagged as rows: where rules
// part the rows, those with none over them must not go on with a sentence, or with a cell alone.
func (d *draft) checkWraps() fault {
	rules, spines := d.rulesByPosition(true), d.rowSpines
	ruled, wrapped := 0, 0
	rows := d.byRow()
	for r, row := range rows {
		if r == 0 || !spines[r].known() || !spines[r-1].known() {
			continue
		}
		lower := func(c *cell) bool { first, _ := utf8.DecodeRuneInString(c.text); return unicode.IsLower(first) }
		switch {
		case rules.cross(extent{spines[r-1].to - d.em/2, spines[r].from + d.em/2}, row[0].ink.MidX()):
			ruled++
		case slices.ContainsFunc(row, lower) && !slices.ContainsFunc(row, func(c *cell) bool { return figure.Like(c.text) }),
			d.cols > 2 && (isLoneLine(row) || isLoneLine(rows[r-1])):
			wrapped++
		}
	}
	if ruled >= 2 && wrapped >= 3 && 2*wrapped > len(d.rows)-ruled {
		return disagree
	}
	return ""
}

// isLoneLine is true of a row that has only words in one cell after the first. In two columns that is a whole row under an unrepeated label.
func isLoneLine(row []*cell) bool {
	return len(row) == 1 && row[0].Col > 0 && row[0].ColSpan == 1 && !figure.Like(row[0].text)
}

// checkFrame sees that the first row is not a title over a ruled grid, as a
// spreadsheet's first cells often are.
func (d *draft) checkFrame() fault {
	ink, spines := d.ink(), d.rowSpines
	top, uprights := ink.Bottom, 0
	for _, rule := range d.rulesByPosition(false) {
		if rule.at > ink.X0 && rule.at < ink.X1 && rule.along.overlap(extent{ink.Top, ink.Bottom}) > 0 {
			top, uprights = min(top, rule.along.from), uprights+1
		}
	}
	first := d.byRow()[0]
	if uprights >= 2 && 3*len(first) <= d.cols && spines[0].known() && top > spines[0].to+d.em && top < ink.MidY() && !first[0].Header {
		return titled
	}
	return ""
}
