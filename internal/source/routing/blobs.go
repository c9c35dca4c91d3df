package routing

import (
	"encoding/binary"
	"image"
	"math"

	"github.com/crossfoot/crossfoot/internal/source/pdf"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/vision/ink"
)

// blobsOf gives the places of the blobs that may be letters. It places the pixels as the image is.
func blobsOf(pixels *image.Gray, img pdf.Image) (glyphs []page.Box) {
	if pixels.Rect.Empty() {
		return nil
	}
	m := img.Matrix
	width := math.Hypot(m[0], m[1])
	g := newGrounds(pixels, 72*float64(pixels.Rect.Dx())/width)
	w, h := float64(g.width), float64(g.height)
	// What is both under 3.3 points and under 9 pixels is no type that could be read, but hatching.
	least := int(min(math.Round(3.3*w/width), 9))
	for _, b := range ink.Connect(g.inkRuns()) {
		if !mayBeLetter(b, least) {
			continue
		}
		var xs, ys [2]float64
		for i, corner := range []image.Point{b.Box.Min, b.Box.Max} {
			u, v := float64(corner.X)/w, 1-float64(corner.Y)/h
			xs[i], ys[i] = m[0]*u+m[2]*v+m[4], m[1]*u+m[3]*v+m[5]
		}
		box := page.Box{X0: min(xs[0], xs[1]), Top: min(ys[0], ys[1]), X1: max(xs[0], xs[1]), Bottom: max(ys[0], ys[1])}
		if size := max(box.Width(), box.Height()); size > 2 && (size < 30 || isWord(b, least) && box.Height() < 15) && img.Box.Contains(box.MidX(), box.MidY()) {
			glyphs = append(glyphs, box)
		}
	}
	return glyphs
}

func sidesOf(b *ink.Blob) (long, short int) {
	return max(b.Box.Dx(), b.Box.Dy()), min(b.Box.Dx(), b.Box.Dy())
}

// isWord is true of letters of a few pixels that have run together.
func isWord(b *ink.Blob, least int) bool {
	long, short := sidesOf(b)
	return short >= max(least, 4) && short <= 12 && long <= 15*short && b.Solidity() > 0.3
}

// mayBeLetter is false of specks and lines, and of the dots and slants of a chart, which no row crosses twice.
func mayBeLetter(b *ink.Blob, least int) bool {
	long, short := sidesOf(b)
	isDot := len(b.Runs) == b.Box.Dy() && 4*short > 3*long
	return long >= max(least, 5) && b.Area >= 8 && (long <= 4*short || isWord(b, least)) && b.Solidity() <= 0.85 && !isDot
}

// grounds finds print on paper of any shade, light on dark too. A level stretch of one grey, longer than
// a letter is wide, is ground, and stays the ground of what lies below it until the next.
type grounds struct {
	pixels *image.Gray
	// step thins out a fine picture, to this width and height.
	step, width, height int
	// stretch is the shortest one of ground, in pixels.
	stretch int
	// share is how much of the greatest contrast makes ink, in percent.
	share        int
	row, beneath []uint8
}

func newGrounds(pixels *image.Gray, dpi float64) *grounds {
	const enoughDPI, screenDPI, widestLetter = 180, 130, 11
	step := max(min(int(dpi/enoughDPI), pixels.Rect.Dx(), pixels.Rect.Dy()), 1)
	size := pixels.Rect.Size().Div(step)
	g := &grounds{pixels: pixels, step: step, width: size.X, height: size.Y, share: 35, row: make([]uint8, size.X), beneath: make([]uint8, size.X)}
	g.stretch = max(int(min(widestLetter*dpi/72/float64(step), float64(size.X)/2)), 8)
	if dpi < screenDPI {
		// The strokes of a screen's type are thinner than a pixel, and so never black.
		g.share = 23
	}
	return g
}

// descend takes the next row, and gives how much of it is ground.
func (g *grounds) descend(y int) (row []uint8, flat int) {
	const noise, everyByte = 14, 0x0101010101010101
	row = g.pixels.Pix[y*g.step*g.pixels.Stride:][:g.width*g.step]
	if g.step > 1 {
		for x := range g.row {
			g.row[x] = row[x*g.step]
		}
		row = g.row
	}
	for from := 0; from < len(row); {
		level, to := int(row[from]), from+1
		for same := uint64(level) * everyByte; to+8 <= len(row) && binary.LittleEndian.Uint64(row[to:]) == same; {
			to += 8
		}
		for to < len(row) && uint(int(row[to])-level+noise) <= 2*noise {
			to++
		}
		if to-from >= g.stretch {
			flat += copy(g.beneath[from:to], row[from:to])
		}
		from = to
	}
	return row, flat
}

// survey looks at a few rows. It is not ok for a photograph, which has too little plain ground for print.
func (g *grounds) survey() (paper uint8, contrast int, ok bool) {
	const rows = 60
	var levels [256]int
	flat, all := 0, 0
	for y := 0; y < g.height; y += 1 + g.height/rows {
		row, count := g.descend(y)
		flat, all = flat+count, all+len(row)
		for _, v := range row {
			levels[v]++
		}
	}
	darkest, lightest := 255, 0
	for v, count := range levels {
		if count > levels[paper] {
			paper = uint8(v)
		}
		if count > 0 {
			darkest, lightest = min(darkest, v), v
		}
	}
	// The grain of a scan, or its halftone, leaves no stretch plain, but most of it is about as light as the paper.
	like := 0
	for _, count := range levels[int(paper)*7/10:] {
		like += count
	}
	return paper, lightest - darkest, 2*flat > all || paper > 150 && 10*like > 7*all
}

func (g *grounds) inkRuns() (runs []ink.Run) {
	const faintest = 20
	paper, contrast, ok := g.survey()
	if !ok {
		return nil
	}
	var least [256]int
	for ground := range least {
		least[ground] = max(min(contrast, max(ground, 255-ground))*g.share/100, faintest)
	}
	for x := range g.beneath {
		g.beneath[x] = paper
	}
	for y := range g.height {
		row, flat := g.descend(y)
		beneath := g.beneath[:len(row)]
		for x := 0; flat < len(row) && x < len(row); x++ {
			for x+8 <= len(row) && [8]byte(row[x:]) == [8]byte(beneath[x:]) {
				x += 8
			}
			from := x
			for x < len(row) && int(max(row[x], beneath[x])-min(row[x], beneath[x])) > least[beneath[x]] {
				x++
			}
			if x > from {
				runs = ink.AddRun(runs, ink.Run{Y: y, X0: from, X1: x})
			}
		}
	}
	return runs
}
