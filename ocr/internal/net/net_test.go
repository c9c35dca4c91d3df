package net

import (
	"image"
	"math"
	"testing"
)

func TestWeightsFillTheLayersExactly(t *testing.T) {
	count := 0
	for _, l := range layers() {
		count += len(l.weights) + len(l.bias)
	}
	if 4*count != len(packed) {
		t.Errorf("the layers take %d bytes of %d", 4*count, len(packed))
	}
}

func TestPaperReadsAsNothing(t *testing.T) {
	if best := Read(image.NewGray(image.Rect(0, 0, 60, Rows))).Readings()[0]; best.Text != "" || best.Chance < 0.5 {
		t.Errorf("got %+v", best)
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
