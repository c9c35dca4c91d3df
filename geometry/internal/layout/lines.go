package layout

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/packed"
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
	words []*packed.Word
	box   page.Box
	text  string
	kind  kind
	size  float64
	bold  bool
	// amount and form keep what [amount] and [form] give for a figure.
	amount bool
	form   string
	// signed says that it is a figure and the sign that was set apart from it.
	signed bool
	// first and last are the columns that it lies in, once there are columns.
	first, last int
}

// line is the phrases on one baseline, from the left.
type line struct {
	phrases []*phrase
	// box has the height of the line's plain type, without scripts and turned words.
	box page.Box
	// said is set by [line.traits].
	said *traits
}

func newPhrase(words []*packed.Word) *phrase {
	p := &phrase{words: words, text: lineText(words)}
	weight, raised := 0, false
	for i := range words {
		w := words[i]
		p.box, p.size, raised = p.box.Union(w.Box), max(p.size, w.Size), raised || w.Raised
		if weight -= len(w.Text); w.Bold {
			weight += 2 * len(w.Text)
		}
	}
	plain := p.text
	if raised {
		plain = cmp.Or(lineText(slices.DeleteFunc(slices.Clone(words), func(w *packed.Word) bool { return w.Raised })), plain)
	}
	if p.kind, p.bold = kindOf(plain), weight > 0; p.kind != text || raised {
		p.amount, p.form = amount(p.text), form(p.text)
	}
	return p
}

func (p *phrase) across() extent { return across(p.box) }
func (p *phrase) turned() bool   { return p.words[0].Turn != 0 }

// valued reports whether the phrase is a figure or stands for one.
func (p *phrase) valued() bool { return p.kind != text }

func newLine(phrases []*phrase) *line {
	l := &line{phrases: phrases}
	tops, bottoms := make([]float64, 0, 32), make([]float64, 0, 32)
	for _, p := range phrases {
		l.box = l.box.Union(p.box)
		for i := range p.words {
			if w := p.words[i]; !w.Raised && !w.Lowered {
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
	if l.lone() {
		return l.phrases[0].text
	}
	var s strings.Builder
	for i, p := range l.phrases {
		if s.WriteString(p.text); i+1 < len(l.phrases) {
			s.WriteByte(' ')
		}
	}
	return s.String()
}

// spaced reports whether no gap between the line's phrases is wider than some ems.
func (l *line) spaced(ems float64) bool {
	for i, p := range l.phrases[1:] {
		if p.box.X0-l.phrases[i].box.X1 > ems*p.size {
			return false
		}
	}
	return true
}

// startsAt reports whether one of the line's phrases starts within some distance of x.
func (l *line) startsAt(x, within float64) bool {
	return slices.ContainsFunc(l.phrases, func(p *phrase) bool { return abs(p.box.X0-x) < within })
}

func (l *line) wordCount() int {
	n := 0
	for _, p := range l.phrases {
		n += len(p.words)
	}
	return n
}

func phraseCount(lines []*line) int {
	n := 0
	for _, l := range lines {
		n += len(l.phrases)
	}
	return n
}

func wordCount(lines []*line) int {
	n := 0
	for _, l := range lines {
		n += l.wordCount()
	}
	return n
}

func wordsOf(lines []*line) []*packed.Word {
	words := make([]*packed.Word, 0, wordCount(lines))
	for _, l := range lines {
		for _, p := range l.phrases {
			words = append(words, p.words...)
		}
	}
	return words
}

// allLines are the lines of the whole page.
func (s *scene) allLines() []*line { return s.lines(s.words) }

// lines groups some of the scene's words into lines of phrases, from the top. They may be shared, and must not be changed.
func (s *scene) lines(words []*packed.Word) []*line {
	switch len(words) {
	case 0:
		return nil
	case len(s.words):
		if s.whole == nil {
			s.whole = s.linesOf(words)
		}
		return s.whole
	}
	return s.linesOf(words)
}

func (s *scene) linesOf(words []*packed.Word) []*line {
	byTurn := map[int][]*packed.Word{0: words}
	if slices.ContainsFunc(words, func(w *packed.Word) bool { return w.Turn != 0 }) {
		byTurn[0] = make([]*packed.Word, 0, len(words))
		for i := range words {
			byTurn[words[i].Turn] = append(byTurn[words[i].Turn], words[i])
		}
	}
	var lines []*line
	for _, row := range baselines(byTurn[0], s.opts.TextYTolerance) {
		if l := s.lineOf(row); l != nil {
			lines = append(lines, l)
		}
	}
	lines = append(lines, s.turnedLines(byTurn)...)
	slices.SortStableFunc(lines, func(a, b *line) int { return cmp.Compare(a.mid(), b.mid()) })
	return lines
}

// lineKey tells runs of words apart, by the first, their number and the sum of their places.
type lineKey struct {
	first  *packed.Word
	words  int
	places float64
}

// lineOf makes a line of the words on one baseline. It is nil if they are all specks.
func (s *scene) lineOf(words []*packed.Word) *line {
	key := lineKey{first: words[0], words: len(words)}
	for _, w := range words {
		key.places += w.Box.X0 + w.Box.Top
	}
	l, ok := s.made[key]
	if ok {
		return l
	}
	if phrases := s.withoutSpecks(s.phrases(words)); len(phrases) > 0 {
		l = newLine(s.glued(phrases))
	}
	s.made[key] = l
	return l
}

// turnedLines makes one line of turned headings that stand side by side. A turned
// label that stands alone gets a line at its middle.
func (s *scene) turnedLines(byTurn map[int][]*packed.Word) []*line {
	var all []*phrase
	for _, turn := range []int{90, 270} {
		for _, row := range baselines(Turned(byTurn[turn], turn, 0, 0), 0) {
			for _, p := range (&scene{}).phrases(row) {
				p.words, p.box = Turned(p.words, -turn, 0, 0), TurnedBox(p.box, -turn, 0, 0)
				p.kind, p.amount = text, false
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
		l.phrases = s.turnedWraps(l.phrases)
		if size := l.phrases[0].size; len(l.phrases) < 3 {
			l.box.Top, l.box.Bottom = box.MidY()-size/2, box.MidY()+size/2
		}
		lines, from = append(lines, l), to
	}
	return lines
}

// turnedWraps makes one phrase of the lines of a turned heading that wraps.
func (s *scene) turnedWraps(phrases []*phrase) []*phrase {
	var out []*phrase
	for _, b := range phrases {
		if n := len(out); n > 0 {
			a := out[n-1]
			if b.box.X0-a.box.X1 < touching*b.size && a.words[0].Turn == b.words[0].Turn && !s.upright.passes(a.box.X1-a.size/3, b.box.X0+b.size/3, b.box.MidY()) {
				a.words, a.box = slices.Concat(a.words, b.words), a.box.Union(b.box)
				a.text = textOf(a.words)
				continue
			}
		}
		out = append(out, b)
	}
	return out
}
