package figure

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Write prints an exact decimal as the models are printed, likeliest model first. It takes
// the sign and unit from the first of the same sign, and the separators from any that has them.
func Write(value string, point Point, models []string) string {
	digits, negative := strings.CutPrefix(value, "-")
	var before, after, group, decimals string
	dressed, indian := false, false
	for _, model := range models {
		f := Parse(model)
		if f.Kind != Number || f.Form != Decimal || f.Side != NoSide || f.evidence == point.Other() {
			continue
		}
		from, to := withLeadingPoint(model, max(0, strings.IndexFunc(model, unicode.IsDigit))), strings.LastIndexFunc(model, unicode.IsDigit)
		_, size := utf8.DecodeRuneInString(model[to:])
		if !dressed && f.Negative == negative {
			before, after, dressed = model[:from], strings.TrimRightFunc(model[to+size:], func(r rune) bool { return isMark(r) || r == '*' }), true
		}
		marks := strings.FieldsFunc(model[from:to], unicode.IsDigit)
		whole, fraction := f.split(point)
		if decimals == "" && fraction != "" && !strings.Contains(fraction, " ") {
			decimals = marks[len(marks)-1]
		}
		if groups := strings.FieldsFunc(whole, func(r rune) bool { return !isDigit(r) }); group == "" && len(groups) > 1 {
			group, indian = marks[0], len(groups[1]) == 2
		}
	}
	if !dressed && negative {
		before = "-"
	}
	whole, fraction, _ := strings.Cut(digits, ".")
	for at := len(whole) - 3; at > 0 && group != ""; at -= 3 {
		if whole = whole[:at] + group + whole[at:]; indian {
			at++
		}
	}
	if fraction != "" && decimals == "" {
		decimals = string(point)
	}
	if fraction != "" {
		whole += decimals + fraction
	}
	return before + whole + after
}
