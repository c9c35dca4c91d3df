package layout

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/crossfoot/crossfoot/page"
)

// The widest gaps within a phrase, in ems.
const (
	wordGap      = 0.8 // between words, which may be justified
	figureGap    = 0.5 // next to a figure
	justifiedGap = 2.0 // where the gaps of a line of prose are all alike
	signGap      = 12  // between a currency sign and its figure
)

// phrase is words that follow each other on a line, and so lie in one cell.
type phrase struct {
	words []page.Word
	box   page.Box
	text  string
	kind  kind
	size  float64
	bold  bool
	// first and last are the columns that it lies in, once there are columns.
	first, last int
}

// line is the phrases on one baseline, from the left.
type line struct {
	phrases []*phrase
	// box has the height of the line's plain type, without scripts and turned words.
	box page.Box
}

func newPhrase(words []page.Word) *phrase {
	p := &phrase{words: words}
	weight, plain := 0, ""
	for i := range words {
		w := &words[i]
		p.box, p.size = p.box.Union(w.Box), max(p.size, w.Size)
		if w.Bold {
			weight += 2 * len(w.Text)
		}
		if weight -= len(w.Text); !w.Raised {
			plain += w.Text
		}
	}
	p.text, p.bold = lineText(words), weight > 0
	p.kind = kindOf(cmp.Or(plain, p.text))
	return p
}

func (p *phrase) across() extent { return across(p.box) }
func (p *phrase) turned() bool   { return p.words[0].Turn != 0 }

// speck reports whether a phrase is a scanned mark that says nothing on its own.
func (p *phrase) speck() bool {
	return p.words[0].Scanned && p.text != "" && p.text != ".." && p.text != "..." && strings.Trim(p.text, " .,'`‘’:;·|_\\") == ""
}

// valued reports whether the phrase is a figure or stands for one.
func (p *phrase) valued() bool { return p.kind != text }

func newLine(phrases []*phrase) *line {
	l := &line{phrases: phrases}
	var tops, bottoms []float64
	for _, p := range phrases {
		l.box = l.box.Union(p.box)
		for i := range p.words {
			if w := &p.words[i]; !w.Raised && !w.Lowered {
				tops, bottoms = append(tops, w.Box.Top), append(bottoms, w.Box.Bottom)
			}
		}
	}
	if len(tops) > 0 {
		l.box.Top, l.box.Bottom = median(tops), median(bottoms)
	}
	return l
}

func (l *line) mid() float64 { return l.box.MidY() }
func (l *line) lone() bool   { return len(l.phrases) == 1 }

func (l *line) bold() bool {
	return 2*count(l.phrases, func(p *phrase) bool { return p.bold }) > len(l.phrases)
}

func (l *line) text() string {
	s := ""
	for i, p := range l.phrases {
		if s += p.text; i+1 < len(l.phrases) {
			s += " "
		}
	}
	return s
}

func wordsOf(lines []*line) []page.Word {
	var words []page.Word
	for _, l := range lines {
		for _, p := range l.phrases {
			words = append(words, p.words...)
		}
	}
	return words
}

// lines groups words into lines of phrases, from the top.
func (s *scene) lines(words []page.Word) []*line {
	byTurn := map[int][]page.Word{}
	for _, w := range words {
		byTurn[w.Turn] = append(byTurn[w.Turn], w)
	}
	var lines []*line
	for _, row := range baselines(byTurn[0], s.opts.TextYTolerance) {
		if phrases := slices.DeleteFunc(s.phrases(row), (*phrase).speck); len(phrases) > 0 {
			lines = append(lines, newLine(s.glued(phrases)))
		}
	}
	lines = append(lines, s.turnedLines(byTurn)...)
	slices.SortStableFunc(lines, func(a, b *line) int { return cmp.Compare(a.mid(), b.mid()) })
	return lines
}

// phrases cuts the words of a line at rules and wide gaps.
func (s *scene) phrases(words []page.Word) []*phrase {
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

// parted reports whether word i starts a new phrase after a gap.
func (s *scene) parted(words []page.Word, i int, gap float64) bool {
	a, b := &words[i-1], &words[i]
	em := max(a.Size, b.Size)
	slack := min(0.25*em, a.Box.Width()/2, b.Box.Width()/2)
	if s.upright.passes(min(a.Box.X1, b.Box.X0)-slack, max(a.Box.X1, b.Box.X0)+slack, b.Box.MidY()) && (!a.Spaced || amount(a.Text) && amount(b.Text) || gap > 0.4*em && !a.Mono) {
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
	limit, wordy := figureGap*em, kindOf(a.Text) == text && kindOf(b.Text) == text
	switch {
	case a.Mono && b.Mono && a.Scanned:
		limit = 1.9 * max(pitch(a), pitch(b))
	case a.Mono && b.Mono:
		limit = 1.5 * max(pitch(a), pitch(b))
	case wordy, a.Scanned && !(amount(a.Text) && amount(b.Text)):
		limit = wordGap * em
	case a.Scanned:
		limit = 0.65 * em
	}
	if gap <= limit {
		return false
	}
	return gap > justifiedGap*em || !(a.Spaced && (wordy || gap < wordGap*em) && !a.Mono || justified(words, i, gap))
}

// pitch is the width that a word has for each of its characters.
func pitch(w *page.Word) float64 {
	switch n := float64(utf8.RuneCountInString(w.Text)); {
	case n > 0 && !w.Scanned:
		return w.Box.Width() / n
	case n >= 4:
		return w.Box.Width() / (n - 0.2)
	}
	return 0.62 * w.Size
}

// justified reports whether the gap before word i is one of several alike, among words of prose.
func justified(words []page.Word, i int, gap float64) bool {
	alike := func(j int) bool {
		return j > 0 && j < len(words) && abs(words[j].Box.X0-words[j-1].Box.X1-gap) < 0.04*words[j].Size
	}
	from, to := i, i
	for alike(from-1) && i-from < 8 {
		from--
	}
	for alike(to+1) && to-i < 8 {
		to++
	}
	run := words[from-1 : to+1]
	return len(run) >= 4 && 2*count(run, func(w page.Word) bool { return lowerCase(w.Text) }) > len(run)
}

// glued joins signs and bullets that are set apart to what they belong to.
func (s *scene) glued(phrases []*phrase) []*phrase {
	phrases = signsForward(phrases)
	var out []*phrase
	for _, b := range phrases {
		if n := len(out); n > 0 {
			a := out[n-1]
			gap := (b.box.X0 - a.box.X1) / a.size
			leads := currency(a.text) && b.valued() && !currency(b.text) && gap < signGap || bullet(a.text) && b.kind == text && gap < 3
			follows := a.kind == figure && (trailer(b.text) && gap < 1.5 || b.words[len(b.words)-1].Raised && b.words[0].Raised && gap < 1)
			ranges := gap < 1 && (a.kind == figure && b.text == "±" || a.words[len(a.words)-1].Text == "±" && b.kind == figure)
			if (leads || follows || ranges) && !s.upright.passes(a.box.X1, b.box.X0, b.box.MidY()) {
				out[n-1] = newPhrase(slices.Concat(a.words, b.words))
				continue
			}
		}
		out = append(out, b)
	}
	return out
}

// signsForward parts a currency sign from the figure before it, unless the line writes its signs last.
func signsForward(phrases []*phrase) []*phrase {
	if last := phrases[len(phrases)-1]; currency(last.words[len(last.words)-1].Text) {
		return phrases
	}
	var out []*phrase
	for _, p := range phrases {
		from := 0
		for i := 1; i < len(p.words) && p.valued(); i++ {
			if currency(p.words[i].Text) && (amount(p.words[i-1].Text) || kindOf(p.words[i-1].Text) == blank && i > 1 && currency(p.words[i-2].Text)) && (i+1 == len(p.words) || kindOf(p.words[i+1].Text) != text) {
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

// turnedLines makes one line of turned headings that stand side by side. A turned
// label that stands alone gets a line at its middle.
func (s *scene) turnedLines(byTurn map[int][]page.Word) []*line {
	var all []*phrase
	for _, turn := range []int{90, 270} {
		for _, row := range baselines(Turned(byTurn[turn], turn, 0, 0), 0) {
			for _, p := range (&scene{}).phrases(row) {
				p.words, p.box = Turned(p.words, -turn, 0, 0), TurnedBox(p.box, -turn, 0, 0)
				p.kind = text
				all = append(all, p)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b *phrase) int { return cmp.Compare(a.box.Top, b.box.Top) })
	var lines []*line
	for from := 0; from < len(all); {
		box, to := all[from].box, from+1
		for ; to < len(all) && all[to].box.Top < box.Bottom; to++ {
			box = box.Union(all[to].box)
		}
		l := &line{phrases: all[from:to:to], box: box}
		slices.SortStableFunc(l.phrases, func(a, b *phrase) int { return cmp.Compare(a.box.X0, b.box.X0) })
		if size := l.phrases[0].size; len(l.phrases) < 3 {
			l.box.Top, l.box.Bottom = box.MidY()-size/2, box.MidY()+size/2
		}
		lines, from = append(lines, l), to
	}
	return lines
}
