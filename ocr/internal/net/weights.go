package net

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"sync"
)

// packed is little-endian: the length of the alphabet and its UTF-8, then for each layer its
// [shape], each output's scale and then bias, and the weights by output, column, row and input.
//
//go:embed weights.bin
var packed []byte

// shape describes a convolution. Its window's columns lie Spacing apart.
type shape struct {
	Inputs, Outputs, Height, Width, Stride, Spacing int32
	// Adds is 1 where the layer's result is added to its input.
	Adds int32
}

// run is the bytes of one column of a window, with those that make up a multiple of four.
func (s shape) run() int { return int(s.Height*s.Inputs+3) &^ 3 }

// reach is how many columns a window takes in to the left of its own.
func (s shape) reach() int { return int(s.Spacing*(s.Width-1)+1-s.Stride) / 2 }

type layer struct {
	shape
	scale []float32
	bias  []int32
	// weights are in the order of kernel.h.
	weights []int8
}

type model struct {
	// alphabet names the last layer's outputs. The one after them is the odds of handwriting.
	alphabet []rune
	known    map[rune]bool
	layers   []layer
}

var shipped = sync.OnceValue(func() *model {
	rest := bytes.NewBuffer(packed)
	m := &model{known: map[rune]bool{}}
	m.alphabet = []rune(string(rest.Next(int(take[int32](rest, 1)[0]))))
	for _, r := range m.alphabet {
		m.known[r] = true
	}
	for rest.Len() > 0 {
		l := layer{shape: take[shape](rest, 1)[0]}
		l.scale, l.bias = take[float32](rest, l.Outputs), take[int32](rest, l.Outputs)
		l.weights = l.inPanels(rest.Next(int(l.Outputs * l.Width * l.Height * l.Inputs)))
		m.layers = append(m.layers, l)
	}
	return m
})

func take[T int32 | float32 | shape](from *bytes.Buffer, n int32) []T {
	values := make([]T, n)
	if err := binary.Read(from, binary.LittleEndian, values); err != nil {
		panic("weights.bin is cut short")
	}
	return values
}

func (s shape) inPanels(weights []byte) []int8 {
	width, run, used := int(s.Width), s.run(), int(s.Height*s.Inputs)
	out := make([]int8, int(s.Outputs)*width*run)
	for o := range int(s.Outputs) {
		within := out[o/panel*panel*width*run+o%panel*4:]
		for x := range width {
			for i, w := range weights[(o*width+x)*used:][:used] {
				k := x*run + i
				within[k/4*4*panel+k%4] = int8(w)
			}
		}
	}
	return out
}
