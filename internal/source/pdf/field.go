package pdf

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/crossfoot/crossfoot/internal/source/pdf/font"
	"github.com/crossfoot/crossfoot/internal/source/pdf/lex"
	"github.com/crossfoot/crossfoot/internal/source/pdf/object"
	"github.com/crossfoot/crossfoot/page"
)

// Bits of a field's Ff.
const fieldMultiline, fieldPassword, fieldPushButton, fieldCombo, fieldComb = 1 << 12, 1 << 13, 1 << 16, 1 << 17, 1 << 24

// inherited looks an entry up in a field and those above it.
func inherited(field object.Value, key string) object.Value {
	const deepest = 32
	for range deepest {
		if v := field.Key(key); !v.IsNull() || !field.IsDict() {
			return v
		}
		field = field.Key("Parent")
	}
	return object.Value{}
}

// showField reads a field as its appearance shows it, unless that is missing or the form
// asks viewers to make it anew from the value.
func (in *interpreter) showField(field object.Value) {
	form, kind, flags := in.doc.Catalog().Key("AcroForm"), inherited(field, "FT").Name(), inherited(field, "Ff").Int()
	if kind == "Btn" && flags&fieldPushButton == 0 {
		in.showTyped(field, tickOf(field), typing{align: 1})
		return
	}
	first := len(in.glyphs)
	drawn := in.showAppearance(field)
	if !drawn {
		in.paintMarkup(field, rectangleOf(field, field.Key("MK").Key("BG")))
	}
	// A list shows its other choices too.
	if kind != "Tx" && kind != "Ch" || flags&fieldPassword != 0 || kind == "Ch" && flags&fieldCombo == 0 && len(in.glyphs) > first {
		return
	}
	value, shown := valueOf(field), textOf(in.glyphs[first:])
	agrees := shown == strings.Join(strings.Fields(value), "") || !inherited(field, "AA").Key("F").IsNull() && mayBeFormatted(value, shown)
	switch unreadable := slices.ContainsFunc(in.glyphs[first:], func(g glyph) bool { return g.Unmapped }); {
	// A comb sets each digit in a box of its own, too far apart for one word.
	case shown == "", agrees && flags&fieldComb != 0, !agrees && form.Key("NeedAppearances").Bool(), unreadable && value != "":
		in.glyphs = in.glyphs[:first]
		in.showTyped(field, value, typing{
			look: inherited(field, "DA").Or(form.Key("DA")).Text(), align: inherited(field, "Q").Or(form.Key("Q")).Int(), wraps: flags&fieldMultiline != 0,
		})
	case !agrees && value != "" && !mayBeFormatted(value, shown):
		// Some viewers show the one and some the other.
		for i := first; i < len(in.glyphs); i++ {
			in.glyphs[i].disputed = true
		}
	}
}

func tickOf(button object.Value) string {
	state, looks := button.Key("AS").Name(), button.Key("AP").Key("N")
	// All the buttons of a group inherit the name of the one that is on.
	if value := inherited(button, "V").Name(); state == "" && (looks.IsNull() || !looks.Key(value).IsNull()) {
		state = value
	}
	if state == "" || state == "Off" {
		return emptyBox
	}
	return tickedBox
}

func valueOf(field object.Value) string {
	v := inherited(field, "V")
	if data, err := v.Data(); err == nil {
		return object.Text(data)
	}
	if n, ok := v.Number(); ok {
		return strconv.FormatFloat(n, 'f', -1, 64)
	}
	var chosen []string
	for choice := range v.Each() {
		text := cmp.Or(choice.Text(), choice.Name())
		for option := range inherited(field, "Opt").Each() {
			if option.Len() == 2 && option.At(0).Text() == text {
				text = option.At(1).Text()
				break
			}
		}
		chosen = append(chosen, text)
	}
	return strings.Join(chosen, " ")
}

func textOf(glyphs []glyph) string {
	var text strings.Builder
	for _, g := range glyphs {
		if !g.Space {
			text.WriteString(g.Text)
		}
	}
	return text.String()
}

// mayBeFormatted is true where a script may have made the shown text of the value: a figure
// grouped, rounded or as a percentage, or a date in another form.
func mayBeFormatted(value, shown string) bool {
	digitsOf := func(text string) string {
		return strings.TrimLeft(strings.Map(func(r rune) rune {
			if r < '0' || r > '9' {
				return -1
			}
			return r
		}, text), "0")
	}
	number, err := strconv.ParseFloat(strings.Replace(value, ",", ".", 1), 64)
	if err != nil {
		return value != "" && (digitsOf(value) == digitsOf(shown) || strings.Count(value, "-") == 2 || strings.Count(value, "/") == 2)
	}
	if strings.Contains(shown, "%") {
		number *= 100
	}
	for decimals := range 7 {
		if rounded := digitsOf(strconv.FormatFloat(number, 'f', decimals, 64)); rounded == digitsOf(shown) && (rounded != "" || decimals >= 2) {
			return true
		}
	}
	return false
}

// typing is how text is to be set in an annotation's box.
type typing struct {
	// look is content that sets the font and its size.
	look string
	// align is 0, 1 or 2 for text set left, centred or right.
	align int
	wraps bool
}

// showTyped sets a text that the file leaves to the viewer to draw. All its glyphs are taken to be equally wide.
func (in *interpreter) showTyped(note object.Value, text string, t typing) {
	const pitch, margin, leading = 0.5, 2, 1.15
	rect := rectangle(note.Key("Rect"))
	width, height := rect.Width()-2*margin, rect.Height()
	// The origin is put in the middle of the box, and the field's own turn undone.
	m := matrix{1, 0, 0, 1, rect.MidX(), rect.MidY()}
	for range note.Key("MK").Key("R").Int() / 90 & 3 {
		m, width, height = matrix{0, 1, -1, 0, 0, 0}.then(m), height-2*margin, width+2*margin
	}
	if m = m.then(in.ctm); width <= 0 || height <= margin {
		return
	}
	size := min(t.size(), height)
	lines := t.lines(text, int(width/(pitch*size)))
	size = min(size, height/(leading*float64(len(lines)-1)+1))
	top := (ascent + descent) / 2 * size
	if len(lines) > 1 || t.wraps && height > 2*leading*size {
		top = height / 2
	}
	in.font, in.fontSize, in.fill.colour = &font.Font{Em: 1}, size, patterned
	for i, line := range lines {
		spelt := font.Spell(line)
		if len(spelt) == 0 || !in.hasRoom(len(spelt)) {
			continue
		}
		step := min(pitch*size, width/float64(len(spelt)))
		length := step * float64(len(spelt))
		left, base := (width-length)*float64(min(max(t.align, 0), 2))/2-width/2, top-(ascent+leading*float64(i))*size
		s := in.styleOf(&m, point{m[0], m[1]}, step/(pitch*size))
		origin := m.point(left, base)
		start, advance := origin.x*s.along.x+origin.y*s.along.y, step*s.size/size
		in.styles, in.runs = append(in.styles, s), in.runs+1
		for k, g := range spelt {
			in.glyphs = append(in.glyphs, glyph{
				Glyph: g, start: start + float64(k)*advance, end: start + float64(k+1)*advance,
				base: origin.y*s.along.x - origin.x*s.along.y, style: int32(len(in.styles) - 1), run: in.runs,
			})
		}
		box := m.box(page.Box{X0: left, Top: base - descent*size, X1: left + length, Bottom: base + ascent*size})
		in.content.Typed = append(in.content.Typed, page.Word{Text: line, Box: box, Turn: s.turn})
	}
}

func (t typing) size() float64 {
	const usual = 10
	s := lex.Scanner{Data: []byte(t.look)}
	for last, next := s.Next(), s.Next(); next.Kind != lex.End; last, next = next, s.Next() {
		if next.Is(lex.Keyword, "Tf") && last.Num >= 1 {
			return last.Num
		}
	}
	return usual
}

func (t typing) lines(text string, longest int) (lines []string) {
	for paragraph := range strings.FieldsFuncSeq(text, func(r rune) bool { return t.wraps && (r == '\r' || r == '\n') }) {
		first := len(lines)
		for word := range strings.FieldsSeq(strings.ReplaceAll(paragraph, "\x00", "")) {
			if last := len(lines) - 1; last >= first && (!t.wraps || len([]rune(lines[last]+word)) < longest) {
				lines[last] += " " + word
			} else {
				lines = append(lines, word)
			}
		}
	}
	return lines
}
