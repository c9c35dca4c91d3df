package layout

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/internal/print/figure"
)

// phrases cuts the words of a line at rules and wide gaps.
func (s *scene) phrases(words []*packed.Word) []*phrase {
	untangle(words)
	words = loosenSigns(words)
	var phrases []*phrase
	from, reach := 0, words[0].Box.X1
	for i := 1; i <= len(words); i++ {
		if i == len(words) || s.parted(words, i, words[i].Box.X0-reach) {
			phrases, from = append(phrases, newPhrase(words[from:i:i])), i
		}
		if i < len(words) {
			reach = max(reach, words[i].Box.X1)
		}
	}
	return phrases
}

// untangle puts the words of a label that runs under a figure before that figure.
func untangle(words []*packed.Word) {
	for i := 2; i < len(words); i++ {
		if a, b, c := words[i-2], words[i-1], words[i]; c.Run != 0 && c.Run == a.Run && b.Run != a.Run && a.Spaced && b.Box.X1 > c.Box.X0 && amount(b.Text) {
			words[i-1], words[i] = c, b
		}
	}
}

// loosenSigns parts a currency sign from a scanned figure that has one before it, too: it is the next figure's.
func loosenSigns(words []*packed.Word) []*packed.Word {
	for i := len(words) - 2; i > 0; i-- {
		if !words[i].Scanned {
			continue
		}
		w := *words[i]
		sign, size := utf8.DecodeLastRuneInString(w.Text)
		if len(w.Text) == size || words[i-1].Text != string(sign) || !currency(string(sign)) || !amount(w.Text) {
			continue
		}
		next := w
		w.Text, w.Note().Readings, w.Box.X1 = w.Text[:len(w.Text)-size], nil, w.Box.X1-w.Box.Width()/float64(utf8.RuneCountInString(w.Text))
		next.Text, next.Note().Readings, next.Box.X0 = string(sign), nil, w.Box.X1
		words = slices.Concat(words[:i], []*packed.Word{&w, &next}, words[i+1:])
	}
	return words
}

// parted reports whether word i starts a new phrase after a gap.
func (s *scene) parted(words []*packed.Word, i int, gap float64) bool {
	a, b := words[i-1], words[i]
	em := max(a.Size, b.Size)
	slack := min(graze*em, a.Box.Width()/2, b.Box.Width()/2)
	if s.upright.passes(min(a.Box.X1, b.Box.X0)-slack, max(a.Box.X1, b.Box.X0)+slack, b.Box.MidY()) && (!a.Spaced || amount(a.Text) && amount(b.Text) || gap > touching*em && !a.Mono) && !s.poked(a, b) {
		return true
	}
	if s.opts.TextXTolerance > 0 {
		return gap > s.opts.TextXTolerance
	}
	if a.Raised || a.Lowered || b.Raised || b.Lowered {
		return gap > figureGap*em
	}
	if gap < -0.3*em && a.Run != b.Run && amount(b.Text) {
		return true // a label that runs under its figure
	}
	if gap <= figureGap*em {
		return false
	}
	limit, wordy := figureGap*em, kindOf(a.Text) == text && kindOf(b.Text) == text
	switch {
	case a.Mono && b.Mono && a.Scanned && wordy && strings.TrimRight(a.Text, ".,:;)") == a.Text && !strings.HasPrefix(b.Text, "("):
		limit = 1.6 * max(pitch(a), pitch(b))
	case a.Mono && b.Mono && a.Scanned:
		limit = 1.9 * max(pitch(a), pitch(b))
	case a.Mono && b.Mono && !a.Spaced && abs(gap-pitch(a)) > 0.07*pitch(a) && abs(gap-pitch(b)) > 0.07*pitch(b) && a.Run != b.Run:
		// No typed space is as wide as this.
	case a.Mono && b.Mono:
		limit = 1.5 * max(pitch(a), pitch(b))
	case wordy && !a.Scanned && !a.Spaced && !amongProse(words, i):
		limit = 0.62 * em
	case wordy, a.Scanned && (!amount(a.Text) || !amount(b.Text)) && (a.Spaced || strings.HasSuffix(a.Text, ":") || !longFigure(a.Text) && !longFigure(b.Text)):
		limit = wordGap * em
	case a.Scanned:
		limit = 0.65 * em
	}
	if gap <= limit {
		return false
	}
	typed := a.Spaced && (wordy || gap < wordGap*em) && !a.Mono
	return gap > justifiedGap*em || !typed && !justified(words, i, gap)
}

// poked reports whether the rule between two close words of a scan ends in their line, as one does that ran into a letter.
func (s *scene) poked(a, b *packed.Word) bool {
	if !a.Scanned || b.Box.X0-a.Box.X1 > 0.7*a.Size || !lowerCase(b.Text) {
		return false
	}
	from, to := a.Box.X1-graze*a.Size, b.Box.X0+graze*a.Size
	return !s.upright.passes(from, to, b.Box.Top-0.1*b.Size) || !s.upright.passes(from, to, b.Box.Bottom)
}

// amongProse reports whether the gap before word i follows a stop, or has words in lower case around it.
func amongProse(words []*packed.Word, i int) bool {
	return strings.TrimRight(words[i-1].Text, ".,:;?!") != words[i-1].Text || count(words[max(i-3, 0):min(i+3, len(words))], func(w *packed.Word) bool { return lowerCase(w.Text) }) > 1
}

// justified reports whether the gap before word i is one of several alike, among words of prose.
func justified(words []*packed.Word, i int, gap float64) bool {
	even := func(j int) bool {
		return j > 0 && j < len(words) && abs(words[j].Box.X0-words[j-1].Box.X1-gap) < 0.04*words[j].Size
	}
	from, to := i, i
	for even(from-1) && i-from < 8 {
		from--
	}
	for even(to+1) && to-i < 8 {
		to++
	}
	run := words[from-1 : to+1]
	return len(run) >= 4 && 2*count(run, func(w *packed.Word) bool { return lowerCase(w.Text) }) > len(run)
}

// glued joins signs and bullets that are set apart to what they belong to.
func (s *scene) glued(phrases []*phrase) []*phrase {
	phrases = signsForward(phrases)
	out := make([]*phrase, 0, len(phrases))
	for _, b := range phrases {
		if n := len(out); n > 0 {
			a := out[n-1]
			gap := (b.box.X0 - a.box.X1) / a.size
			leads := sign(a, phrases) && b.valued() && !currency(b.text) && gap < signGap || bullet(a.text) && b.kind == text && gap < 3
			follows := a.kind == numeral && (trailer(b.text) && gap < 1.5 || b.words[len(b.words)-1].Raised && b.words[0].Raised && gap < 1)
			ranges := gap < 1 && (a.kind == numeral && b.text == "±" || a.words[len(a.words)-1].Text == "±" && b.kind == numeral)
			if (leads || follows || ranges) && !s.upright.passes(a.box.X1, b.box.X0, b.box.MidY()) {
				out[n-1] = newPhrase(slices.Concat(a.words, b.words))
				continue
			}
		}
		out = append(out, b)
	}
	return out
}

// sign reports whether a phrase is a currency that goes with the figure after it. A
// code that a line has only once may be a cell of its own.
func sign(p *phrase, line []*phrase) bool {
	if currency(p.text) || !currencyWord(p.text) {
		return currency(p.text)
	}
	last := line[len(line)-1]
	return !currencyWord(last.words[len(last.words)-1].Text) && (!capitals(p.text) || count(line, func(o *phrase) bool { return o.words[0].Text == p.text }) > 1)
}

// signsForward parts a currency sign from the figure before it, unless the line writes its signs last.
func signsForward(phrases []*phrase) []*phrase {
	if last := phrases[len(phrases)-1]; currencyWord(last.words[len(last.words)-1].Text) || codesTrail(phrases) {
		return phrases
	}
	out := make([]*phrase, 0, len(phrases))
	for _, p := range phrases {
		from := 0
		for i := 1; i < len(p.words) && (p.valued() || currencyWord(p.words[0].Text) || amount(p.words[0].Text)); i++ {
			if currencyWord(p.words[i].Text) && (amount(p.words[i-1].Text) || trailer(p.words[i-1].Text) || kindOf(p.words[i-1].Text) == blank && i > 1 && currencyWord(p.words[i-2].Text)) && (i+1 == len(p.words) || kindOf(p.words[i+1].Text) != text) {
				out, from = append(out, newPhrase(p.words[from:i:i])), i
			}
		}
		if from > 0 {
			p = newPhrase(p.words[from:])
		}
		out = append(out, p)
	}
	return out
}

// codesTrail reports whether the first currency of a line is a code or a euro sign close after an amount.
func codesTrail(phrases []*phrase) bool {
	for _, p := range phrases {
		if i := slices.IndexFunc(p.words, func(w *packed.Word) bool { return currencyWord(w.Text) }); i >= 0 {
			return i > 0 && amount(p.words[i-1].Text) && (!currency(p.words[i].Text) || figure.Trails(p.words[i].Text))
		}
	}
	return false
}
