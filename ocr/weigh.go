package ocr

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/wording"
	"github.com/crossfoot/crossfoot/ocr/internal/net"
	"github.com/crossfoot/crossfoot/ocr/internal/tesseract"
)

// The net's chances are raised to a power. For a figure that flattens them, since they
// are too sure on print unlike any it has seen, and more so on a new hand. For a word it sharpens them, since the
// net spreads them over spellings that no language has.
const (
	figureTemper = 0.8
	handTemper   = 0.68
	wordTemper   = 1.25
)

func (r *reader) weighAll() {
	for _, w := range r.words {
		w.weigh()
	}
}

// weigh ranks the texts that any reader proposes. Evidence adds up as logarithms.
func (w *word) weigh() {
	if text := w.loneMark(); text != "" {
		w.ranked = []net.Reading{{Text: text, Chance: 1}}
		return
	}
	w.ranked = w.ranked[:0]
	if w.mended != "" {
		w.ranked = append(w.ranked, net.Reading{Text: w.mended, Chance: 0.8}, net.Reading{Text: w.readings[0].Text, Chance: 0.2})
		return
	}
	temper := figureTemper
	if isWordy(w.readings[0].Text) {
		temper = wordTemper
	} else if w.line.byHand {
		temper = handTemper
	}
	own := w.readings[0].Text
	figure, alike := w.column.asFigure(own)
	stems := withOtherStem(own)
	var scored []net.Reading
	for _, text := range w.proposals(figure, stems) {
		chance := max(w.fit(text), 1e-200)
		if text == stems && text != own {
			chance += w.readings[0].Chance
		}
		if text == figure {
			chance += alike * w.readings[0].Chance
		}
		score := temper*math.Log(chance) - w.column.oddness(text) + w.column.support(text) + w.shapeSupport(text) + w.marks.support(text) + w.line.page.support(text) + w.spellingSupport(text)
		for i, h := range w.heard {
			// Tesseract tends to repeat itself.
			said := support(h, text, own)
			if text == figure {
				// It knows no better than the net which of two like shapes is meant.
				said = max(said, support(h, own, own))
			}
			score += said / float64(1+i)
		}
		scored = append(scored, net.Reading{Text: text, Chance: score})
	}
	w.rank(scored)
}

// rank turns scores into chances. Texts that stand for the same print add theirs up.
func (w *word) rank(scored []net.Reading) {
	byChance := func(a, b net.Reading) int { return cmp.Compare(b.Chance, a.Chance) }
	best, sum := slices.MinFunc(scored, byChance).Chance, 0.0
	for _, one := range scored {
		text, odds := w.asPrinted(one.Text), math.Exp(one.Chance-best)
		at := slices.IndexFunc(w.ranked, func(other net.Reading) bool { return other.Text == text })
		if at < 0 {
			at, w.ranked = len(w.ranked), append(w.ranked, net.Reading{Text: text})
		}
		w.ranked[at].Chance += odds
		sum += odds
	}
	for i := range w.ranked {
		w.ranked[i].Chance /= sum
	}
	slices.SortStableFunc(w.ranked, byChance)
}

// asPrinted drops a closing speck, and restores capitals that differ from small letters in size alone, by their line or their height.
func (w *word) asPrinted(text string) string {
	const alike = "cosuvwz"
	if w.specked {
		text = strings.TrimSuffix(text, ".")
	}
	if !strings.ContainsAny(text, alike) || strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLower(r) && !strings.ContainsRune(alike, r) }) {
		return text
	}
	l := w.line
	amongCapitals := l.letters() >= labelLetters && 4*l.count(unicode.IsUpper) >= 3*l.letters()
	if tall := l.Baseline-float64(w.ink.Min.Y) > 0.9*max(l.Height, l.page.digit); amongCapitals || tall && w.isPrint() && strings.Trim(text, alike+".,") == "" {
		return strings.ToUpper(text)
	}
	return text
}

// fit is the net's chance of a text. A point is the same point at any height, and a rule under
// a figure takes the tails of its commas.
func (w *word) fit(text string) float64 {
	chance := w.seen(text)
	if w.specked {
		chance += w.seen(text + ".")
	}
	if other := otherPoint.Replace(text); other != text {
		chance += w.seen(other)
	}
	if w.underlined && strings.Contains(text, ",") {
		chance += 0.5 * w.seen(strings.ReplaceAll(text, ",", "."))
	}
	return chance
}

var otherPoint = strings.NewReplacer(".", "·", "·", ".")

// proposals lists the texts worth weighing. Of those that the net cannot tell
// apart, Tesseract's spelling is kept.
func (w *word) proposals(alike ...string) []string {
	var texts, classes []string
	propose := func(text string) {
		class := strings.Map(net.Class, text)
		if strings.HasPrefix(class, "-") && isFigureLike(text) {
			text = class
		}
		if other := otherPoint.Replace(text); other != text && w.seen(other) > w.seen(text) {
			text = other
		}
		if class = strings.ReplaceAll(class, "·", "."); !slices.Contains(classes, class) {
			texts, classes = append(texts, text), append(classes, class)
		}
	}
	for _, h := range w.heard {
		propose(h.Text)
	}
	for _, reading := range w.readings {
		propose(reading.Text)
	}
	if w.underlined {
		propose(groupingPoint.ReplaceAllString(w.readings[0].Text, "$1,$2"))
	}
	for _, text := range append(alike, w.amongFigures()) {
		if text != "" {
			propose(text)
		}
	}
	for _, text := range slices.Concat(w.shapeProposals(), w.markProposals(), w.column.proposals(w.readings[0].Text), w.spellings) {
		propose(text)
	}
	return texts
}

// support is what one of Tesseract's readings says for a text, where the net read own. It knows
// its language's words and letters, but of a figure's marks it is no judge.
func support(h tesseract.Word, text, own string) float64 {
	same := strings.Map(net.Class, h.Text) == strings.Map(net.Class, text)
	letters, foreign := 0, 0
	for _, r := range h.Text {
		if unicode.IsLetter(r) {
			letters++
			if class := net.Class(r); class == net.Other || class == net.Foreign {
				foreign++
			}
		}
	}
	sure := h.Confidence * h.Confidence
	switch {
	case same && foreign > 0 && 2*foreign > letters && !unicode.Is(unicode.Latin, []rune(h.Text)[0]):
		// The net knows nothing of this script.
		return 40 * float64(letters) * sure
	case same && letters >= 2 && !strings.ContainsFunc(text, isDigit):
		return 2 + 9*sure*sure + 4*float64(foreign)
	case isFigureLike(text) && figure.Digits(text) == figure.Digits(h.Text):
		// On real print it errs where the net does, so to side with the net proves little.
		if figure.Digits(text) == figure.Digits(own) {
			return 0.3 * sure
		}
		return 1.5 * sure
	case same && isFigureLike(own):
		return sure
	case same:
		return 1 + 3*sure
	case letters >= 2 && isAccented(text) && !isAccented(h.Text) && wording.Unaccented(text, h.Text):
		// The language that it was given may lack the accent.
		return 2 + 9*sure*sure
	case letters >= 3 && wording.Gist(text) == wording.Gist(h.Text):
		return 1.5 + 8.5*sure*sure
	}
	return 0
}

func isAccented(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII && unicode.IsLetter(r) })
}
