package meaning

import (
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/geometry/internal/grids"
	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/wording"
)

const (
	// titleLines is how many lines above a table its title may start.
	titleLines = 6
	// titleReach is the widest gap, in ems, between a title and what follows it.
	titleReach = 5.0
	// leadingGap is the widest gap, in ems, between two lines of a paragraph.
	leadingGap = 0.65
)

// title is a numbered caption above or else below the part; else the nearest
// line in heavier or larger type; else a short line just above.
func title(p *grids.Part, above, below []grids.Line) string {
	em := p.Em()
	above = reachable(lastOf(above, titleLines), p.Box.Top, em)
	for i, line := range slices.Backward(above) {
		if wording.Caption(line.Text) && (i == 0 || line.Bold || !runsOn(above[i-1], line)) {
			return caption(above[i:])
		}
	}
	if len(below) > 0 && wording.Caption(below[0].Text) && below[0].Box.Top-p.Box.Bottom < 2*em && !captionsNext(p, below) {
		return caption(below)
	}
	for i, line := range slices.Backward(above) {
		for _, phrase := range line.Phrases() {
			if Prominent(phrase, em) && titular(phrase) {
				return strings.TrimSpace(linesBefore(above[:i], phrase) + " " + phrase.Text)
			}
		}
	}
	for _, line := range slices.Backward(lastOf(above, 2)) {
		if len(line.Phrases()) == 1 && len(line.Words) <= shortLine && titular(line) && !strings.HasSuffix(line.Text, ".") && len(fields(line)) == 0 {
			return line.Text
		}
	}
	return ""
}

// Prominent reports whether a line stands out from text whose size is em.
func Prominent(line grids.Line, em float64) bool {
	larger := 1.12
	if line.Scanned() {
		// The size of scanned type is only an estimate.
		larger = 1.25
	}
	return line.Size >= larger*em || line.Bold && line.Size >= 0.9*em
}

func titular(line grids.Line) bool {
	if _, _, folio := wording.Folio(line.Text); folio || figure.Like(line.Text) && len(line.Words) == 1 || wording.Letters(line.Text) == "" {
		return false
	}
	scale := wording.Scale(line.Text)
	return scale == "" || !strings.HasPrefix(line.Text, "(") && len(line.Text) > len(scale)+4
}

// Sentence reports whether a line reads as running text.
func Sentence(line grids.Line) bool {
	return len(line.Words) > 5 && !line.Bold && (strings.HasSuffix(line.Text, ".") || strings.HasSuffix(line.Text, ","))
}

// reachable drops the lines that a wide gap parts from the table.
func reachable(above []grids.Line, top, em float64) []grids.Line {
	for i, line := range slices.Backward(above) {
		if top-line.Box.Bottom > titleReach*max(em, line.Size) {
			return above[i+1:]
		}
		top = line.Box.Top
	}
	return above
}

// runsOn reports whether b is the next line of a's paragraph.
func runsOn(a, b grids.Line) bool {
	size := max(a.Size, b.Size)
	return b.Box.Top-a.Box.Bottom <= leadingGap*size && min(a.Size, b.Size) >= 0.9*size && a.Box.Intersect(b.Box).Width() > 0
}

// caption joins a caption's first line with those that run on from it.
func caption(lines []grids.Line) string {
	text := lines[0].Text
	for i := 1; i < min(len(lines), titleLines); i++ {
		numberOnly := i == 1 && len(lines[0].Words) <= 2
		if !titular(lines[i]) || !numberOnly && (!runsOn(lines[i-1], lines[i]) || lines[i].Bold != lines[i-1].Bold) {
			break
		}
		text += " " + lines[i].Text
	}
	return text
}

// captionsNext reports whether the caption below a part lies nearer to the next table.
func captionsNext(p *grids.Part, below []grids.Line) bool {
	last := below[min(len(below), titleLines)-1]
	return slices.ContainsFunc(p.Leaf.Parts, func(other *grids.Part) bool {
		gap := other.Box.Top - last.Box.Bottom
		return other.Box.Top > last.Box.MidY() && gap < below[0].Box.Top-p.Box.Bottom
	})
}

// linesBefore gives the earlier lines of a title that wraps.
func linesBefore(above []grids.Line, last grids.Line) string {
	text := ""
	for _, line := range slices.Backward(above) {
		if !runsOn(line, last) || line.Bold != last.Bold || len(line.Phrases()) > 1 {
			break
		}
		text, last = line.Text+" "+text, line
	}
	return strings.TrimSpace(text)
}
