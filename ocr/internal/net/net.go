package net

import (
	_ "embed"
	"encoding/binary"
	"image"
	"math"
	"slices"
	"sync"
)

/*
void crossfoot_convolve(const float *in, int columns, int rows, int inputs, const float *weights, const float *bias,
	int height, int width, int down, int across, int dilation, int outputs, float *out);
*/
import "C"

// A line is Rows high, with digits of Digit pixels that stand on Baseline. A frame
// is Stride pixels wide.
const (
	Rows     = 28
	Digit    = 16
	Baseline = 21
	Stride   = 3
)

//go:embed weights.bin
var packed []byte

// layer is a convolution. Its inputs are cut off at zero as they are read.
type layer struct {
	inputs, outputs                       int
	height, width, down, across, dilation int
	// adds says that the layer's result is added to its input.
	adds          bool
	weights, bias []float32
}

// layers are those of training/train.py.
var layers = sync.OnceValue(func() []layer {
	all := []layer{
		{inputs: 1, outputs: 32, height: 6, width: 7, down: 2, across: Stride, dilation: 1},
		{inputs: 32, outputs: 48, height: 4, width: 3, down: 2, across: 1, dilation: 1},
		{inputs: 48, outputs: 128, height: 5, width: 3, down: 1, across: 1, dilation: 1},
		{inputs: 128, outputs: 128, height: 1, width: 3, down: 1, across: 1, dilation: 1, adds: true},
		{inputs: 128, outputs: 128, height: 1, width: 3, down: 1, across: 1, dilation: 2, adds: true},
		{inputs: 128, outputs: 128, height: 1, width: 3, down: 1, across: 1, dilation: 4, adds: true},
		{inputs: 128, outputs: len(alphabet), height: 1, width: 1, down: 1, across: 1, dilation: 1},
	}
	rest := packed
	take := func(n int) []float32 {
		values := make([]float32, n)
		for i := range values {
			values[i], rest = math.Float32frombits(binary.LittleEndian.Uint32(rest)), rest[4:]
		}
		return values
	}
	for i := range all {
		l := &all[i]
		l.weights = take(l.height * l.width * l.inputs * l.outputs)
		l.bias = take(l.outputs)
	}
	return all
})

// Read takes a line that is Rows high, with 0 for paper and 255 for full ink.
func Read(line *image.Gray) Lattice {
	columns, rows := line.Rect.Dx(), Rows
	if columns < Stride {
		return nil
	}
	values := make([]float32, columns*rows)
	for y := range rows {
		for x, v := range line.Pix[y*line.Stride:][:columns] {
			values[x*rows+y] = float32(v) / 255
		}
	}
	for _, l := range layers() {
		outColumns, outRows := columns/l.across, (rows-l.height)/l.down+1
		out := make([]float32, outColumns*outRows*l.outputs)
		C.crossfoot_convolve((*C.float)(&values[0]), C.int(columns), C.int(rows), C.int(l.inputs), (*C.float)(&l.weights[0]), (*C.float)(&l.bias[0]),
			C.int(l.height), C.int(l.width), C.int(l.down), C.int(l.across), C.int(l.dilation), C.int(l.outputs), (*C.float)(&out[0]))
		if l.adds {
			for i, v := range values {
				out[i] = max(out[i], 0) + max(v, 0)
			}
		}
		values, columns, rows = out, outColumns, outRows
	}
	lattice := make(Lattice, columns)
	for i := range lattice {
		lattice[i] = softmax(values[i*len(alphabet):][:len(alphabet)])
	}
	return lattice
}

// softmax turns scores into chances, likeliest first, and leaves out the negligible.
func softmax(scores []float32) []choice {
	const negligible = 14
	best, sum := slices.Max(scores), 0.0
	var choices []choice
	for class, score := range scores {
		if best-score < negligible {
			choices = append(choices, choice{alphabet[class], math.Exp(float64(score - best))})
			sum += choices[len(choices)-1].chance
		}
	}
	for i := range choices {
		choices[i].chance /= sum
	}
	return fold(choices)
}
