package ocr

import (
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/ocr/internal/net"
	"github.com/crossfoot/crossfoot/vision/ink"
)

// figureRead is a printed figure whose every 5 the net half took for a 3.
func figureRead(text string) *word {
	w := &word{line: &line{Strip: &ink.Strip{Piece: &ink.Piece{Kind: ink.Type}}}, ranked: []net.Reading{{Text: text, Chance: 1}}}
	for _, char := range text {
		frame := []net.Choice{{Char: char, Chance: 0.99}}
		if char == '5' {
			frame = append(frame, net.Choice{Char: '3', Chance: 0.01})
		}
		w.lattice = append(w.lattice, frame)
	}
	return w
}

func TestADigitThatThePageLacksPutsItsLikeInDoubt(t *testing.T) {
	for figures, want := range map[string]string{"2545 6789": "2345 2543", "2345 6789 5": ""} {
		var r reader
		for range 30 {
			for text := range strings.FieldsSeq(figures) {
				r.words = append(r.words, figureRead(text))
			}
		}
		r.findMissingDigit()
		var got []string
		for _, other := range r.words[0].ranked[1:] {
			got = append(got, other.Text)
		}
		if strings.Join(got, " ") != want || len(r.words[1].ranked) > 1 {
			t.Errorf("among %s, the other readings are %q and %v", figures, got, r.words[1].ranked[1:])
		}
	}
}
