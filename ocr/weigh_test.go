package ocr

import (
	"math"
	"testing"

	"github.com/crossfoot/crossfoot/ocr/internal/net"
	"github.com/crossfoot/crossfoot/vision/ink"
)

// latticeOf spells a text, in which each of one character has a chance of being another.
func latticeOf(text string, read, other rune, chance float64) (lattice net.Lattice) {
	for _, char := range text {
		frame := []net.Choice{{Char: char, Chance: 1}}
		if char == read {
			frame = []net.Choice{{Char: read, Chance: 1 - chance}, {Char: other, Chance: chance}}
		}
		lattice = append(lattice, frame, []net.Choice{{Chance: 1}})
	}
	return lattice
}

func pageOf(lattices ...net.Lattice) *reader {
	r := &reader{usage: usage{vocabulary: newVocabulary("eng")}}
	for _, lattice := range lattices {
		l := &line{Strip: &ink.Strip{Piece: &ink.Piece{Kind: ink.Type}, Peak: 255}, page: &r.usage}
		r.words = append(r.words, &word{line: l, lattice: lattice, readings: lattice.Readings(), digitsOnly: lattice.AsFigure})
	}
	return r
}

func TestAWordTakesAKnownSpellingThatItsInkAllows(t *testing.T) {
	plain := latticeOf("Vrellgard", 0, 0, 0)
	for _, tc := range []struct {
		want     string
		lattices []net.Lattice
	}{
		{"Township:", []net.Lattice{latticeOf("Townshlp:", 'l', 'i', 0.05)}},
		{"Vrellgard-7", []net.Lattice{latticeOf("Vrcllgard-7", 'c', 'e', 0.05), plain, plain}},
		{"Vrcllgard-7", []net.Lattice{latticeOf("Vrcllgard-7", 'c', 'e', 0.05)}},
		{"Vrallgard", []net.Lattice{latticeOf("Vrallgard", 'V', 'Y', 0.002), plain, plain}},
		{"C", []net.Lattice{append(latticeOf("C", 0, 0, 0), latticeOf("c", 'c', 0, 0.3)...)}},
	} {
		r := pageOf(tc.lattices...)
		r.findSpellings()
		r.weighAll()
		if got := r.words[0].text(); got != tc.want {
			t.Errorf("among %d words, %q is read as %q", len(r.words), tc.want, got)
		}
	}
}

func TestAMinusBehindAFigureGoesByThePage(t *testing.T) {
	for _, want := range []string{"47.63", "47.63-"} {
		r := pageOf(latticeOf("47.63-", '-', 0, 0.3))
		r.usage.minusBehind = hasMinusBehind(want)
		if r.weighAll(); r.words[0].text() != want {
			t.Errorf("%s is read as %v", want, r.words[0].ranked)
		}
	}
}

func TestReadingsThatStandForTheSamePrintAddUp(t *testing.T) {
	w := pageOf(latticeOf("47.", '.', 0, 0.4)).words[0]
	w.specked = true
	if w.weigh(); w.text() != "47" || len(w.ranked) > 1 {
		t.Errorf("with a speck behind it, the readings are %v", w.ranked)
	}
	w = pageOf(latticeOf("TOTALs", 's', 'S', 0.3)).words[0]
	w.line.chars = w.lattice.Chars()
	if w.weigh(); w.text() != "TOTALS" || w.chance() < 0.99 {
		t.Errorf("among capitals, the readings are %v", w.ranked)
	}
}

func TestOtherLooksOutvoteTheFirst(t *testing.T) {
	w := pageOf(latticeOf("284", '8', '3', 0.2)).words[0]
	w.looks = []net.Lattice{latticeOf("234", '3', '8', 0.05), latticeOf("234", '3', '8', 0.1)}
	w.poolReadings()
	w.weigh()
	if w.text() != "234" || w.confidence() >= doubtBelow {
		t.Errorf("the readings are %v, at a confidence of %g", w.ranked, w.confidence())
	}
}

func TestCalibratedRisksFollowTheCurve(t *testing.T) {
	rivals := []risk{{chance: 0.2}, {chance: 0.0625}}
	calibrate(rivals)
	odds := 1/chanceOfNone(rivals) - 1
	if want := math.Exp(fitted().Shift + fitted().Slope*math.Log(1.0/3)); math.Abs(odds-want) > 1e-9 || rivals[0].chance < rivals[1].chance {
		t.Errorf("the odds are %g, not %g: %v", odds, want, rivals)
	}
}
