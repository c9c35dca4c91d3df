package meaning

import (
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/geometry/internal/grids"
	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/internal/print/wording"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

const (
	// nearLines is how many lines above and below a table count as near it.
	nearLines = 5
	// fieldLines is how many lines above a table are searched for labelled values.
	fieldLines = 25
	// shortLine is the most words of a line that is not running text.
	shortLine = 12
)

// surroundings reads the text above a table's first part and below its last.
func surroundings(t *grids.Table, out *table.Table) {
	first, last := t.Parts[0].Upright(), t.Parts[len(t.Parts)-1].Upright()
	out.Scale = headerScale(&t.Grid)
	above, below := own(first, first.Above()), own(last, last.Below())
	out.Title = title(first, above, own(first, first.Below()))
	out.Footnotes = footnotes(t)
	near := slices.Concat(lastOf(above, nearLines), below[:min(len(below), nearLines)])
	if out.Scale == "" {
		out.Scale = scale(lastOf(above, nearLines), out.Title, out.Footnotes)
	}
	if heading := pageHeading(first.Leaf); heading != "" && !strings.Contains(out.Title, heading) {
		out.Context = append(out.Context, table.Field{Label: "heading", Value: heading})
	}
	for _, line := range slices.Concat(lastOf(above, fieldLines), below[:min(len(below), nearLines)]) {
		if !wording.Footnote(line.Text) && !strings.Contains(out.Title, line.Text) {
			out.Context = append(out.Context, fields(line)...)
		}
	}
	out.Nearby = nearby(near, below, out)
}

func lastOf(lines []grids.Line, n int) []grids.Line { return lines[max(len(lines)-n, 0):] }

// own cuts from the lines what belongs to a table beside the part.
func own(p *grids.Part, lines []grids.Line) []grids.Line {
	var rivals []page.Box
	for _, other := range p.Leaf.Parts {
		if other != p && other.Box.Intersect(p.Box).Height() > 0 {
			rivals = append(rivals, other.Box)
		}
	}
	if len(rivals) == 0 {
		return lines
	}
	var kept []grids.Line
	for _, line := range lines {
		var words []*packed.Word
		for _, phrase := range line.Phrases() {
			shared := phrase.Box.Intersect(p.Box).Width()
			if shared > 0 || !slices.ContainsFunc(rivals, func(b page.Box) bool { return phrase.Box.Intersect(b).Width() > 0 }) {
				words = append(words, phrase.Words...)
			}
		}
		if len(words) > 0 {
			kept = append(kept, grids.NewLine(words))
		}
	}
	return kept
}

func headerScale(g *grids.Grid) string {
	for r := range g.Header {
		for _, c := range g.Rows[r].Filled() {
			// Over one column of several, it is that column's unit.
			if cell := &g.Rows[r].Cells[c]; c == 0 || cell.ColSpan >= g.Cols()-2 {
				if scale := wording.Scale(cell.Text); scale != "" {
					return scale
				}
			}
		}
	}
	return ""
}

// scale prefers the line nearest the table. Running text does not count: it may
// speak of millions that are not the table's.
func scale(above []grids.Line, title string, footnotes []string) string {
	for _, line := range slices.Backward(above) {
		if len(line.Words) > shortLine && !strings.Contains(line.Text, "(") {
			continue
		}
		found := wording.Scale(line.Text)
		if found != "" && (len(line.Words) <= shortLine || strings.Contains(strings.ToLower(line.Text), "("+strings.ToLower(found))) {
			return found
		}
	}
	if found := wording.Scale(title); found != "" || len(footnotes) == 0 {
		return found
	}
	return wording.Scale(footnotes[0])
}

// pageHeading is the largest phrase in the first lines above a page's tables.
func pageHeading(leaf *grids.Leaf) string {
	var best grids.Line
	lines := leaf.Between(0, min(leaf.Parts[0].Box.Top, leaf.Height/4))
	for _, line := range lines[:min(len(lines), nearLines)] {
		for _, phrase := range line.Phrases() {
			if len(phrase.Words) <= shortLine && phrase.Size > 1.1*best.Size && wording.Letters(wording.WithoutFolio(phrase.Text)) != "" && !Sentence(phrase) {
				best = phrase
			}
		}
	}
	return best.Text
}

// fields reads the "label: value" pairs of a line. A value may stand apart from its label.
func fields(line grids.Line) []table.Field {
	var found []table.Field
	open := false
	for _, phrase := range line.Phrases() {
		if len(phrase.Words) > shortLine {
			return nil
		}
		for _, text := range beforeLabels(phrase) {
			label, value, ok := wording.Field(text)
			switch {
			case ok:
				found, open = append(found, table.Field{Label: label, Value: value}), value == ""
			case open:
				found[len(found)-1].Value, open = text, false
			}
		}
	}
	return slices.DeleteFunc(found, func(f table.Field) bool { return !wording.Says(f.Value) })
}

// beforeLabels cuts a phrase before each label but the first. Such a label is one word.
func beforeLabels(phrase grids.Line) []string {
	var texts []string
	from, labels := 0, 0
	for i, w := range phrase.Words {
		if !strings.HasSuffix(w.Text, ":") {
			continue
		}
		if labels++; labels > 1 && len(w.Text) > 1 {
			texts, from = append(texts, grids.NewLine(phrase.Words[from:i]).Text), i
		}
	}
	return append(texts, grids.NewLine(phrase.Words[from:]).Text)
}

// nearby keeps the short lines that no other field holds, and any row count further down.
func nearby(near, below []grids.Line, out *table.Table) []string {
	var texts []string
	for _, line := range below[min(len(below), nearLines):] {
		if wording.RowCount(line.Text) {
			near = append(near, line)
		}
	}
	for _, line := range near {
		within := func(text string) bool { return strings.Contains(text, line.Text) }
		_, _, folio := wording.Folio(line.Text)
		_, _, bare := wording.BareFolio(line.Text)
		taken := within(out.Title) || slices.ContainsFunc(out.Footnotes, within) || len(fields(line)) > 0 || folio || bare ||
			len(out.Context) > 0 && out.Context[0].Value == line.Text
		if wording.RowCount(line.Text) || !taken && len(line.Words) <= shortLine && wording.Says(line.Text) {
			texts = append(texts, line.Text)
		}
	}
	return texts
}
