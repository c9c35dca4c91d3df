package net

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// A line is Rows high, with digits of Digit pixels that stand on Baseline, and Margin
// of paper at each end. A frame is Stride pixels wide.
const (
	Rows     = 36
	Digit    = 20
	Baseline = 27
	Margin   = 8
	Stride   = 4
)

const (
	// gap is the empty frames between the lines of a batch. No window reaches further.
	gap = 4
	// batchFrames keeps a batch's values within the processor's second cache.
	batchFrames = 192
)

// Seen is what the net makes of a line.
type Seen struct {
	Lattice Lattice
	// Hand holds, for each frame, the logarithm of the odds that it is handwritten.
	Hand []float32
}

// Read takes lines that are Rows high, with 0 for paper and 255 for full ink. What it
// makes of one does not depend on the others.
func Read(lines ...*image.Gray) []Seen {
	b := batch{model: shipped(), kernel: fastest()}
	seen := make([]Seen, 0, len(lines))
	for len(lines) > 0 {
		n := 0
		for frames := 0; n < len(lines) && frames < batchFrames; n++ {
			frames += lines[n].Rect.Dx() / Stride
		}
		scores := b.scores(lines[:n])
		for _, line := range lines[:n] {
			var one Seen
			one, scores = b.decode(scores, line.Rect.Dx()/Stride)
			seen = append(seen, one)
		}
		lines = lines[n:]
	}
	return seen
}

// batch holds the values of a few lines side by side, by column, row and channel.
type batch struct {
	*model
	kernel   kernel
	in, out  []uint8
	from, to []int32
	final    []float32
}

// scores gives the last layer's outputs for each frame of each line in turn.
func (b *batch) scores(lines []*image.Gray) []float32 {
	frames := gap
	for _, line := range lines {
		frames += line.Rect.Dx()/Stride + gap
	}
	b.load(lines, frames)
	rows, perFrame := Rows, Stride
	for i := range b.layers {
		l := &b.layers[i]
		column, stride := rows*int(l.Inputs), int(l.Stride)
		rows, perFrame = (rows-int(l.Height))/stride+1, perFrame/stride
		b.from, b.to = b.from[:0], b.to[:0]
		start := gap
		for _, line := range lines {
			end := start + line.Rect.Dx()/Stride
			for x := start * perFrame; x < end*perFrame; x++ {
				for y := range rows {
					b.from = append(b.from, int32((x*stride-l.reach())*column+y*stride*int(l.Inputs)))
					b.to = append(b.to, int32(x*rows+y)*l.Outputs)
				}
			}
			start = end + gap
		}
		if len(b.from) == 0 {
			return nil
		}
		if i == len(b.layers)-1 {
			for k := range b.to {
				b.to[k] = int32(k) * l.Outputs
			}
			b.final = cleared(b.final, len(b.to)*int(l.Outputs))
			b.kernel.convolve(l, b.in, column, b.from, b.to, nil, b.final)
			break
		}
		b.out = cleared(b.out, frames*perFrame*rows*int(l.Outputs))
		b.kernel.convolve(l, b.in, column, b.from, b.to, b.out, nil)
		b.in, b.out = b.out, b.in
	}
	return b.final
}

func (b *batch) load(lines []*image.Gray, frames int) {
	b.in = cleared(b.in, frames*Stride*Rows)
	rest := b.in[gap*Stride*Rows:]
	for _, line := range lines {
		columns := line.Rect.Dx() / Stride * Stride
		for y := range Rows {
			for x, v := range line.Pix[y*line.Stride:][:columns] {
				rest[x*Rows+y] = v / 2
			}
		}
		rest = rest[(columns+gap*Stride)*Rows:]
	}
}

func cleared[T uint8 | float32](values []T, n int) []T {
	values = slices.Grow(values[:0], n)[:n]
	clear(values)
	return values
}

// decode takes one line's frames off the front of scores.
func (m *model) decode(scores []float32, frames int) (_ Seen, rest []float32) {
	outputs := int(m.layers[len(m.layers)-1].Outputs)
	seen, store := Seen{make(Lattice, frames), make([]float32, frames)}, make([]Choice, 0, 4*frames)
	for i := range frames {
		before := len(store)
		store = m.softmax(store, scores[:len(m.alphabet)])
		seen.Lattice[i], seen.Hand[i], scores = store[before:], scores[len(m.alphabet)], scores[outputs:]
	}
	return seen, scores
}

// softmax appends the chances of a frame, likeliest first, and leaves out the negligible.
func (m *model) softmax(store []Choice, scores []float32) []Choice {
	const negligible = 12
	best, sum, before := scores[0], 0.0, len(store)
	for _, score := range scores {
		if score > best {
			best = score
		}
	}
	for class, score := range scores {
		if best-score < negligible {
			store = append(store, Choice{m.alphabet[class], math.Exp(float64(score - best))})
			sum += store[len(store)-1].Chance
		}
	}
	choices := store[before:]
	for i := range choices {
		choices[i].Chance /= sum
	}
	slices.SortStableFunc(choices, func(a, b Choice) int { return cmp.Compare(b.Chance, a.Chance) })
	return store
}
