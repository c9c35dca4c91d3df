package ocr

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/crossfoot/crossfoot/ocr/internal/net"
	"github.com/crossfoot/crossfoot/vision/ink"
)

// otherSizes are those at which a word in doubt is read again, as shares of its own.
var otherSizes = []float64{0.87, 1.15}

// lookAgain reads the words in doubt at other sizes. What the net makes of plain print stays
// the same, while its guesses change.
func (r *reader) lookAgain() {
	const plain = 0.98
	var doubted []*word
	var pictures []*image.Gray
	for _, w := range r.words {
		if l := w.line; l.Kind == ink.Type && len(w.chars) > 0 && w.readings[0].Chance < plain && l.letters() < sentenceLetters {
			doubted = append(doubted, w)
			reach := int(0.6 * l.Height)
			for _, size := range otherSizes {
				pictures = append(pictures, shown(l.Strip, max(w.from, w.ink.Min.X-reach), min(w.to, w.ink.Max.X+reach), size))
			}
		}
	}
	for i, seen := range net.Read(pictures...) {
		w := doubted[i/len(otherSizes)]
		w.looks, w.chances = append(w.looks, seen.Lattice), nil
	}
	for _, w := range doubted {
		w.poolReadings()
	}
}

// poolReadings ranks the texts of all looks by their chance in all.
func (w *word) poolReadings() {
	for _, look := range w.looks {
		if best := look.Readings()[0]; !slices.ContainsFunc(w.readings, func(known net.Reading) bool { return known.Text == best.Text }) {
			w.readings = append(w.readings, best)
		}
	}
	for i := range w.readings {
		w.readings[i].Chance = w.seen(w.readings[i].Text)
	}
	slices.SortStableFunc(w.readings, func(a, b net.Reading) int { return cmp.Compare(b.Chance, a.Chance) })
}

// seen is the net's chance of a text. Of several looks it is the mean of the roots, squared,
// so that one bad look lowers it but does not rule it out.
func (w *word) seen(text string) float64 {
	if i := slices.IndexFunc(w.chances, func(known net.Reading) bool { return known.Text == text }); i >= 0 {
		return w.chances[i].Chance
	}
	sum := math.Sqrt(w.lattice.Chance(text))
	for _, look := range w.looks {
		sum += math.Sqrt(look.Chance(text))
	}
	mean := sum / float64(1+len(w.looks))
	w.chances = append(w.chances, net.Reading{Text: text, Chance: mean * mean})
	return mean * mean
}
