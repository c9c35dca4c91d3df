package inspect

import (
	"fmt"
	"image"
	"image/color"
	"maps"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/geometry"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

var (
	grey   = color.RGBA{165, 165, 165, 255}
	red    = color.RGBA{225, 30, 30, 255}
	yellow = color.RGBA{215, 185, 0, 255}
	purple = color.RGBA{160, 60, 200, 255}
	teal   = color.RGBA{0, 170, 170, 255}
	blue   = color.RGBA{20, 80, 230, 255}
	green  = color.RGBA{0, 160, 40, 255}
	brown  = color.RGBA{140, 90, 30, 255}
	orange = color.RGBA{255, 120, 0, 255}
)

// Draw marks a picture of p. The document must have been assembled from p alone.
// Layers picks from words, rules, fills, drawings, tags, cells and aside; none means all.
func Draw(picture *image.Gray, p *page.Page, doc *table.Document, asides []geometry.Aside, layers []string) *image.RGBA {
	c := newCanvas(picture, doc.Pages[0].Width, doc.Pages[0].Height)
	for _, layer := range []struct {
		name string
		draw func()
	}{
		{"fills", func() { outlineAll(c, p, p.Fills, func(f page.Fill) (page.Box, color.RGBA) { return f.Box, yellow }) }},
		{"drawings", func() {
			outlineAll(c, p, slices.Concat(p.Drawings, p.Prose), func(b page.Box) (page.Box, color.RGBA) { return b, purple })
		}},
		{"words", func() { outlineAll(c, p, p.Words, wordMark) }},
		{"tags", func() {
			outlineAll(c, p, p.Tagged, func(t page.TaggedCell) (page.Box, color.RGBA) { return t.Box, teal })
		}},
		{"rules", func() { outlineAll(c, p, p.Rules, func(r page.Rule) (page.Box, color.RGBA) { return r.Box, red }) }},
		{"cells", func() { drawTables(c, doc.Tables) }},
		{"aside", func() { drawAsides(c, p, asides) }},
	} {
		if len(layers) == 0 || slices.Contains(layers, layer.name) {
			layer.draw()
		}
	}
	return c.RGBA
}

func outlineAll[T any](c canvas, p *page.Page, things []T, mark func(T) (page.Box, color.RGBA)) {
	for _, thing := range things {
		box, ink := mark(thing)
		c.outline(p, box, ink)
	}
}

func wordMark(w page.Word) (page.Box, color.RGBA) {
	if len(w.Doubts) > 0 {
		return w.Box, orange
	}
	return w.Box, grey
}

func drawTables(c canvas, tables []table.Table) {
	asShown := &page.Page{}
	for _, t := range tables {
		for _, cell := range t.Cells {
			if len(cell.Flags) > 0 {
				c.tint(cell.BBox, orange)
			} else if cell.Row < t.HeaderRows {
				c.tint(cell.BBox, blue)
			}
			c.outline(asShown, cell.BBox, blue)
		}
		for _, region := range t.Regions {
			for pixels := 3.0; pixels < 6; pixels++ {
				c.outline(asShown, region.BBox.Grow(pixels/c.scaleX, pixels/c.scaleY), green)
			}
		}
	}
}

// drawAsides outlines what is in no table, and names the reason where a model gave it.
func drawAsides(c canvas, p *page.Page, asides []geometry.Aside) {
	for _, a := range asides {
		if c.outline(p, a.Box, brown); a.Chance > 0 {
			c.tint(p.Shown(a.Box), brown)
			c.label(p.Shown(a.Box), fmt.Sprintf("%s %.2f", a.Reason, a.Chance), brown)
		}
	}
}

// Counts says in a few lines how much was found on p, and where.
func Counts(p *page.Page, doc *table.Document, asides []geometry.Aside) string {
	var out strings.Builder
	across := 0
	for _, rule := range p.Rules {
		if rule.Horizontal() {
			across++
		}
	}
	outcome := doc.Pages[0]
	fmt.Fprintf(&out, "page %d: %.0f x %.0f points, source %s, outcome %s%s\n",
		p.Number, outcome.Width, outcome.Height, outcome.Source, outcome.Outcome, flagged(outcome.Flags))
	fmt.Fprintf(&out, "words %d, rules %d (%d across, %d down), fills %d, tagged cells %d\n",
		len(p.Words), len(p.Rules), across, len(p.Rules)-across, len(p.Fills), len(p.Tagged))
	for i, t := range doc.Tables {
		var box page.Box
		for _, region := range t.Regions {
			box = box.Union(region.BBox)
		}
		fmt.Fprintf(&out, "table %d: rows %d (%d header), columns %d, cells %d, area %.0f,%.0f,%.0f,%.0f, %s%s\n",
			i+1, len(t.Rows), t.HeaderRows, len(t.Columns), len(t.Cells), box.X0, box.Top, box.X1, box.Bottom, t.Status, flagged(t.Flags))
	}
	reasons := map[string]int{}
	for _, a := range asides {
		reasons[a.Reason]++
	}
	for _, reason := range slices.Sorted(maps.Keys(reasons)) {
		fmt.Fprintf(&out, "set aside as %s: %d\n", reason, reasons[reason])
	}
	return out.String()
}

func flagged(flags []table.Flag) string {
	if len(flags) == 0 {
		return ""
	}
	return fmt.Sprint(", flags ", flags)
}
