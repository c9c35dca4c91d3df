package ink

import (
	"bytes"
	"cmp"
	"image"
	"slices"
)

// Run is the ink of row Y from X0 up to X1.
type Run struct{ Y, X0, X1 int }

// Length is the number of pixels.
func (r Run) Length() int { return r.X1 - r.X0 }

// Blob is ink that hangs together, corners included. Its runs go down the page.
type Blob struct {
	Box  image.Rectangle
	Area int
	Runs []Run
}

func (b *Blob) add(run Run) {
	b.Box = b.Box.Union(image.Rect(run.X0, run.Y, run.X1, run.Y+1))
	b.Area += run.Length()
	b.Runs = append(b.Runs, run)
}

// Blobs finds the blobs of a mask whose pixels are 0 or 255, from the top down.
func Blobs(mask *image.Gray) []*Blob {
	var runs []Run
	for y := range mask.Rect.Dy() {
		row := mask.Pix[y*mask.Stride:][:mask.Rect.Dx()]
		for x := 0; x < len(row); {
			skip := bytes.IndexByte(row[x:], 255)
			if skip < 0 {
				break
			}
			run := Run{y, x + skip, len(row)}
			if length := bytes.IndexByte(row[run.X0:], 0); length >= 0 {
				run.X1 = run.X0 + length
			}
			runs, x = AddRun(runs, run), run.X1
		}
	}
	return Connect(runs)
}

// AddRun appends a run. A page has so many that append's small steps would copy them four times over.
func AddRun(runs []Run, run Run) []Run {
	if len(runs) == cap(runs) {
		runs = slices.Grow(runs, len(runs))
	}
	return append(runs, run)
}

// Connect makes blobs of runs that go down the page, and from left to right.
func Connect(runs []Run) []*Blob {
	sets, above := newSets(len(runs)), 0
	for i, run := range runs {
		for runs[above].Y < run.Y-1 || runs[above].Y < run.Y && runs[above].X1 < run.X0 {
			above++
		}
		for j := above; runs[j].Y < run.Y && runs[j].X0 <= run.X1; j++ {
			sets.join(j, i)
		}
	}
	// A page has many thousands of blobs, so they and their runs share two allocations.
	place, counts := make([]int, len(runs)), []int(nil)
	for i := range runs {
		root := sets.find(i)
		if place[i] = place[root]; root == i {
			place[i], counts = len(counts), append(counts, 0)
		}
		counts[place[i]]++
	}
	all, blobs, store := make([]Blob, len(counts)), make([]*Blob, len(counts)), make([]Run, len(runs))
	for k, count := range counts {
		all[k].Runs, store, blobs[k] = store[:0:count], store[count:], &all[k]
	}
	for i, run := range runs {
		all[place[i]].add(run)
	}
	return blobs
}

// Solidity is the share of its box that the blob fills.
func (b *Blob) Solidity() float64 { return float64(b.Area) / float64(b.Box.Dx()*b.Box.Dy()) }

// Paint sets the blob's pixels, and those within grow of them, in an image whose
// corner lies at origin.
func (b *Blob) Paint(img *image.Gray, origin image.Point, grow int, value uint8) {
	within := img.Rect.Add(origin)
	for _, run := range b.Runs {
		from, to := max(run.X0-grow, within.Min.X), min(run.X1+grow, within.Max.X)
		for y := max(run.Y-grow, within.Min.Y); y < min(run.Y+1+grow, within.Max.Y) && from < to; y++ {
			row := img.Pix[img.PixOffset(from-origin.X, y-origin.Y):][:to-from]
			for x := range row {
				row[x] = value
			}
		}
	}
}

// FillHoles closes the gaps in each row, and then in each column, up to the given lengths.
func (b *Blob) FillHoles(widest, tallest int) {
	b.fillGaps(widest)
	columns := b.Transposed()
	columns.fillGaps(tallest)
	*b = *columns.Transposed()
}

func (b *Blob) fillGaps(widest int) {
	runs := b.Runs[:1]
	for _, run := range b.Runs[1:] {
		if last := &runs[len(runs)-1]; last.Y == run.Y && run.X0-last.X1 <= widest {
			b.Area += run.X0 - last.X1
			last.X1 = run.X1
		} else {
			runs = append(runs, run)
		}
	}
	b.Runs = runs
}

// Within is the part of the blob inside r, or nil.
func (b *Blob) Within(r image.Rectangle) *Blob {
	var part Blob
	for _, run := range b.Runs {
		run.X0, run.X1 = max(run.X0, r.Min.X), min(run.X1, r.Max.X)
		if run.Y >= r.Min.Y && run.Y < r.Max.Y && run.X0 < run.X1 {
			part.add(run)
		}
	}
	if part.Area == 0 {
		return nil
	}
	return &part
}

// Enlarged makes each pixel a square.
func (b *Blob) Enlarged(by int) *Blob {
	large := Blob{Runs: make([]Run, 0, by*len(b.Runs))}
	for rest := b.Runs; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].Y == rest[0].Y {
			n++
		}
		for y := range by {
			for _, run := range rest[:n] {
				large.add(Run{run.Y*by + y, run.X0 * by, run.X1 * by})
			}
		}
		rest = rest[n:]
	}
	return &large
}

// Transposed swaps the blob's rows and columns.
func (b *Blob) Transposed() *Blob {
	columns := make([][]Run, b.Box.Dx())
	for _, run := range b.Runs {
		for x := run.X0; x < run.X1; x++ {
			column := &columns[x-b.Box.Min.X]
			if n := len(*column); n > 0 && (*column)[n-1].X1 == run.Y {
				(*column)[n-1].X1++
			} else {
				*column = append(*column, Run{x, run.Y, run.Y + 1})
			}
		}
	}
	return &Blob{Box: Transposed(b.Box), Area: b.Area, Runs: slices.Concat(columns...)}
}

// Transposed swaps x and y.
func Transposed(r image.Rectangle) image.Rectangle {
	return image.Rect(r.Min.Y, r.Min.X, r.Max.Y, r.Max.X)
}

// merged makes one blob of the parts of a broken glyph.
func merged(parts ...*Blob) *Blob {
	if len(parts) == 1 {
		return parts[0]
	}
	whole := &Blob{Box: Bounds(parts)}
	for _, b := range parts {
		whole.Area += b.Area
		whole.Runs = append(whole.Runs, b.Runs...)
	}
	slices.SortFunc(whole.Runs, func(a, b Run) int { return cmp.Or(a.Y-b.Y, a.X0-b.X0) })
	return whole
}

// Bounds is the least box that holds the blobs.
func Bounds(blobs []*Blob) image.Rectangle {
	var box image.Rectangle
	for _, b := range blobs {
		box = box.Union(b.Box)
	}
	return box
}

// gapX is the space between two boxes from left to right, or minus their overlap.
func gapX(a, b image.Rectangle) float64 {
	return float64(max(a.Min.X, b.Min.X) - min(a.Max.X, b.Max.X))
}

// gapY is gapX from top to bottom.
func gapY(a, b image.Rectangle) float64 { return gapX(Transposed(a), Transposed(b)) }

func width(r image.Rectangle) float64  { return float64(r.Dx()) }
func height(r image.Rectangle) float64 { return float64(r.Dy()) }
func midX(r image.Rectangle) float64   { return float64(r.Min.X+r.Max.X) / 2 }
func midY(r image.Rectangle) float64   { return float64(r.Min.Y+r.Max.Y) / 2 }

func grown(r image.Rectangle, dx, dy float64) image.Rectangle {
	return image.Rect(r.Min.X-int(dx), r.Min.Y-int(dy), r.Max.X+int(dx), r.Max.Y+int(dy))
}

func area(r image.Rectangle) int { return r.Dx() * r.Dy() }

// Solid is a blob that fills r.
func Solid(r image.Rectangle) *Blob {
	var b Blob
	for y := r.Min.Y; y < r.Max.Y; y++ {
		b.add(Run{y, r.Min.X, r.Max.X})
	}
	return &b
}

// holes counts the patches of paper that the blob encloses.
func (b *Blob) holes() int {
	links, above := 0, 0
	for _, run := range b.Runs {
		for b.Runs[above].Y < run.Y-1 {
			above++
		}
		for _, other := range b.Runs[above:] {
			if other.Y == run.Y {
				break
			}
			if other.X0 <= run.X1 && run.X0 <= other.X1 {
				links++
			}
		}
	}
	return links - len(b.Runs) + 1
}
