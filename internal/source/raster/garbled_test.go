package raster

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/crossfoot/crossfoot/internal/source/bitmap"
	"github.com/crossfoot/crossfoot/page"
)

func painted(w, h int, grey func(x, y int) byte) *image.Gray {
	img := image.NewGray(image.Rect(0, 0, w, h))
	for i := range img.Pix {
		img.Pix[i] = grey(i%w, i/w)
	}
	return img
}

func TestASeamIsNoEdgeOfThePrint(t *testing.T) {
	for name, c := range map[string]struct {
		dark func(x, y int) bool
		seam bool
	}{
		"a jump within a row of blocks": {func(x, y int) bool { return y >= 48 || y >= 32 && x >= 120 }, true},
		"a rule that runs askew":        {func(x, y int) bool { return x >= 120 && y/2 == 16 || x < 120 && y/2 == 20 }, false},
		"a dark footer":                 {func(_, y int) bool { return y >= 48 }, false},
		"a dark band":                   {func(_, y int) bool { return y >= 32 && y < 48 }, false},
		"a dark cell":                   {func(x, y int) bool { return y >= 32 && y < 48 && x >= 120 }, false},
	} {
		if got := hasSeam(painted(400, 80, func(x, y int) byte { return byte(220 - 150*count(c.dark(x, y))) })); got != c.seam {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestStaticIsWipedAndAHalftoneWithinMarginsIsNot(t *testing.T) {
	random, sheet := rand.New(rand.NewPCG(1, 1)), page.Box{X1: 1600, Bottom: 1600}
	for margin, static := range map[int]bool{0: true, 120: false} {
		dots := painted(1600, 1600, func(x, y int) byte { return byte(255 * count(y < 1500 || x < margin || random.IntN(2) == 0)) })
		for _, turn := range []Orientation{1, 6} {
			p := Picture{Bitmap: turn.Apply(bitmap.FromSamples(slices.Clone(dots.Pix), 1600, 1600, 1)), Width: 1600, Height: 1600}
			if wiped := p.WipeStatic(sheet); wiped != static || p.IsFlat(sheet) != static {
				t.Errorf("margin %d, orientation %d: wiped is %v, and flat %v", margin, turn, wiped, p.IsFlat(sheet))
			}
		}
	}
}
