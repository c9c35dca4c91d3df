package tags

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/crossfoot/crossfoot/internal/print/figure"
)

// checkWraps sees that the lines of wrapped cells are not tagged as rows: where rules
// part the rows, those with none over them must not go on with a sentence.
func (d *draft) checkWraps() fault {
	rules, spines := d.rulesByPosition(true), d.rowSpines
	ruled, wrapped := 0, 0
	for r, row := range d.byRow() {
		if r == 0 || !spines[r].known() || !spines[r-1].known() {
			continue
		}
		lower := func(c *cell) bool { first, _ := utf8.DecodeRuneInString(c.text); return unicode.IsLower(first) }
		switch {
		case rules.cross(extent{spines[r-1].to - d.em/2, spines[r].from + d.em/2}, row[0].ink.MidX()):
			ruled++
		case slices.ContainsFunc(row, lower) && !slices.ContainsFunc(row, func(c *cell) bool { return figure.Like(c.text) }):
			wrapped++
		}
	}
	if ruled >= 2 && wrapped >= 3 && 2*wrapped > len(d.rows)-ruled {
		return disagree
	}
	return ""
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
