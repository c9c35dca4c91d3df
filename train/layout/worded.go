package main

import (
	"fmt"
	"strings"
)

// Columns of tables that have few figures or none.

// wordyFields makes the columns of a table that has few figures or none.
func (p *pen) wordyFields() []field {
	fields, centred := []field{pick(p, p.labelField, p.labelField, p.labelField, p.keyField)()}, p.chance(0.25)
	for range pick(p, 1, 1, 2, 2, 3, 4) {
		f, most, mark := p.textField(), p.count(3, 12), pick(p, "", "- ", "• ")
		switch p.IntN(8) {
		case 4:
			f.value = func(int) string {
				text := p.words(p.count(3, 14), false) + "."
				for p.chance(0.4) {
					text += []string{"\n", "\n\n"}[most%2] + p.words(p.count(3, 14), false) + "."
				}
				return text
			}
		case 0:
			f = p.figureFields(1)[0]
		case 1:
			f.value = func(int) string { return p.sentences(pick(p, 1, 1, 1, 2, 2, 4)) }
		case 3:
			f.value = p.anything
		case 2:
			f.value = func(int) string {
				text := mark + p.words(p.count(2, most), false)
				for range p.IntN(4) {
					text += "\n" + mark + p.words(p.count(2, most), false)
				}
				return text
			}
		}
		if centred {
			f.align = 0.5
		}
		fields = append(fields, f)
	}
	return fields
}

// termFields makes the columns of a manual's table: names, keys or options, and what they mean, mostly in lower case.
func (p *pen) termFields() []field {
	fields := make([]field, pick(p, 2, 2, 2, 3, 3, 4))
	for c := range fields {
		form, most := pick(p, "%s", "%s", "%s", "%s_t", "%s()", `\%s`, "--%s", "%s="), pick(p, 1, 2, 4, 9)
		f := field{filled: 1, widest: p.between(14, 30), mono: p.chance(0.5), value: func(int) string { return fmt.Sprintf(form, p.word()) }}
		if c == 0 && p.chance(0.15) {
			f.value = func(int) string {
				return pick(p, "<", ">=", "!=", "$@", "%d", "*", "+", "[ ]", "\\n", "&&", "α", "→")
			}
		}
		if lower := p.chance(0.7); c > 0 && p.chance(0.7) {
			f.mono, f.value = false, func(int) string {
				if lower {
					return strings.ToLower(p.words(p.count(1, most), false))
				}
				return p.words(p.count(1, most), false)
			}
		}
		if c > 0 && p.chance(0.12) {
			f.value = func(int) string {
				text := fmt.Sprintf(form, p.word())
				for p.chance(0.55) {
					text += "\n" + p.word() + " " + fmt.Sprintf(form, p.word())
				}
				return text
			}
		}
		fields[c] = f
	}
	if stem, sign := strings.ToUpper(p.word()), pick(p, 1, -1); p.chance(0.15) {
		fields[0].value = func(int) string { return stem + "_" + strings.ToUpper(p.word()) }
		return append([]field{{filled: 1, figure: true, value: func(row int) string { return fmt.Sprint(sign * row) }}}, fields...)
	}
	return fields
}

// pairFields makes the two columns of a list of properties, whose labels may end with a colon.
func (p *pen) pairFields(colons bool) []field {
	label, value, end := p.labelField(), pick(p, p.textField, p.textField, func() field { return p.figureFields(1)[0] })(), ""
	if colons && p.chance(0.6) {
		end = pick(p, ":", ":", ":", " :")
	}
	name := label.value
	if label.value = func(row int) string { return name(row) + end }; !value.figure && p.chance(0.7) {
		value.value, value.align = p.anything, pick(p, 0, 0, 0, 0.5)
	}
	value.filled = 1
	return []field{label, value}
}

// measureField is a column of a data sheet: measures in several units, which differ from row to row.
func (p *pen) measureField() field {
	return field{align: pick(p, 0, 0.5, 1, 1), filled: 1, widest: 16, value: func(int) string {
		form := pick(p, "%s ft %s in (%s mm)", "%s lb (%s kg)", "%s x %s x %s cm", "%s to %s rpm", "%s "+p.word()+" / %s "+p.word(), "%s "+p.word())
		for strings.Contains(form, "%s") {
			form = strings.Replace(form, "%s", p.number(p.count(1, 4), p.IntN(2), ",", "."), 1)
		}
		return form
	}}
}

// anything is a cell of a column that keeps to no one kind of entry.
func (p *pen) anything(int) string {
	switch p.IntN(12) {
	case 0, 1:
		return p.words(p.count(1, 2), p.chance(0.5))
	case 2, 3:
		return strings.ToLower(p.words(p.count(1, 7), false))
	case 4:
		return p.sentences(p.count(1, 2))
	case 5:
		return p.number(p.count(1, 5), p.IntN(3), ",", ".") + pick(p, "", "", "%", " "+p.word())
	case 6:
		return fmt.Sprintf(pick(p, "%s_%s", "%s.%s()", "%s [%s]", `"%s" %s`, "%s = %s", "%s/%s", "(%s) %s"), p.word(), p.word())
	case 7:
		return fmt.Sprint(p.count(1, 99), " ", strings.ToLower(p.words(p.count(1, 5), false)))
	case 8:
		return p.words(p.count(2, 8), false) + pick(p, ".", ":", "") + "\n" + p.words(p.count(2, 8), false)
	}
	return p.words(p.count(2, 12), false)
}
