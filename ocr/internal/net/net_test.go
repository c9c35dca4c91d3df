package net

import (
	"image"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

// scribbles gives lines of random ink, of the given widths.
func scribbles(widths ...int) (lines []*image.Gray) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, width := range widths {
		line := image.NewGray(image.Rect(0, 0, width, Rows))
		for i := range line.Pix {
			line.Pix[i] = uint8(random.IntN(2) * random.IntN(256))
		}
		lines = append(lines, line)
	}
	return lines
}

func TestEveryKernelGivesTheSameBits(t *testing.T) {
	lines := scribbles(44, 3, 130, 8)
	var want []float32
	for _, k := range kernels() {
		got := (&batch{model: shipped(), kernel: k}).scores(lines)
		if want == nil {
			want = got
		}
		if len(got) == 0 || !slices.Equal(got, want) {
			t.Errorf("%s differs from %s", k.name, kernels()[0].name)
		}
	}
}

func TestNoKernelOverflows(t *testing.T) {
	const inputs = 64
	for _, weight := range []int8{math.MaxInt8, math.MinInt8} {
		l := &layer{
			shape: shape{Inputs: inputs, Outputs: panel, Height: 1, Width: 1, Stride: 1, Spacing: 1},
			scale: slices.Repeat([]float32{1}, panel), bias: make([]int32, panel), weights: slices.Repeat([]int8{weight}, inputs*panel),
		}
		for value := range uint8(128) {
			for place := range 4 {
				in := make([]uint8, inputs)
				for i := place; i < inputs; i += 4 {
					in[i] = value
				}
				for _, k := range kernels() {
					got := make([]float32, panel)
					k.convolve(l, in, inputs, []int32{0}, []int32{0}, nil, got)
					if want := float32(weight) * float32(value) * inputs / 4; got[0] != want {
						t.Fatalf("%s makes %v of inputs of %d; want %v", k.name, got[0], value, want)
					}
				}
			}
		}
	}
}

func TestALineReadsTheSameAloneAndAmongOthers(t *testing.T) {
	lines := scribbles(60, 900, 2, 36, 52)
	for i, among := range Read(lines...) {
		if !reflect.DeepEqual(among, Read(lines[i])[0]) {
			t.Errorf("line %d differs", i)
		}
	}
}

func TestPaperReadsAsNothing(t *testing.T) {
	if best := Read(image.NewGray(image.Rect(0, 0, 60, Rows)))[0].Lattice.Readings()[0]; best.Text != "" {
		t.Errorf("got %+v", best)
	}
}

func BenchmarkKernel(b *testing.B) {
	lines, products := scribbles(slices.Repeat([]int{64}, 12)...), 0
	rows, columns := Rows, 12*64
	for _, l := range shipped().layers {
		rows, columns = (rows-int(l.Height))/int(l.Stride)+1, columns/int(l.Stride)
		products += rows * columns * int(l.Outputs*l.Width*l.Height*l.Inputs)
	}
	for _, k := range kernels() {
		b.Run(k.name, func(b *testing.B) {
			run := batch{model: shipped(), kernel: k}
			for b.Loop() {
				run.scores(lines)
			}
			b.ReportMetric(float64(products*b.N)/float64(b.Elapsed().Nanoseconds()), "products/ns")
		})
	}
}

func TestChanceAddsUpEveryWayToSpellAText(t *testing.T) {
	lattice := Lattice{
		{{'1', 0.6}, {blank, 0.4}},
		{{blank, 0.7}, {'1', 0.3}},
		{{'1', 0.5}, {'7', 0.5}},
	}
	// A character that repeats with no gap between is one character.
	want := map[string]float64{"1": 0.09 + 0.06 + 0.14, "11": 0.21, "17": 0.09 + 0.21 + 0.06, "7": 0.14}
	readings := lattice.Readings()
	if len(readings) != len(want) || readings[0].Text != "17" {
		t.Fatalf("got %+v", readings)
	}
	for _, r := range readings {
		if math.Abs(r.Chance-want[r.Text]) > 1e-5 || math.Abs(lattice.Chance(r.Text)-want[r.Text]) > 1e-5 {
			t.Errorf("%q: the search gives %v and Chance %v; want %v", r.Text, r.Chance, lattice.Chance(r.Text), want[r.Text])
		}
	}
}
