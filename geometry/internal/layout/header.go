package layout

import (
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/geometry/internal/odds"
	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/page"
)

const (
	// mostHeaderLines bounds the lines of a header.
	mostHeaderLines = 30
	// bodySample is how many lines further down a line is compared with.
	bodySample = 10
	// widestYears is the usual limit of the step between years that head columns.
	widestYears = 30
	// drawn is the share of a table's width from which a rule runs across it.
	drawn = 0.8
)

// look is how a line compares with the lines of the body. Its counts are of phrases.
type look struct {
	// names are words over figures, alike are figures over others of their form, and wide stand over several phrases.
	names, alike, wide int
	// inLine share an edge with a phrase below.
	inLine  int
	phrases int
	rule    float64
	// rises says that its figures rise or fall from left to right, and counts that they do so by ones.
	rises, counts bool
	// step is the mean difference between its neighbouring figures.
	step float64
}

// headerLines counts the lines above the body: the run from the top with the best evidence for being headings.
func (r *region) headerLines() int {
	n := len(r.lines)
	looks := make([]look, min(n, mostHeaderLines+1))
	var sample []*line
	for i := min(n/2, mostHeaderLines); i < n && len(sample) < bodySample; i += 1 + n/(4*bodySample) {
		sample = append(sample, r.lines[i])
	}
	for i := range looks {
		looks[i] = r.lookAt(i, sample)
	}
	head, sum, best := 0, 0.0, 0.0
	for i := 0; i+1 < len(looks) && sum > best+hopeless; i++ {
		if sum += r.heading(i, looks); sum > best {
			head, best = i+1, sum
		}
	}
	return r.tieredHeader(r.boxedHeader(head))
}

// boxedHeader carries a header on to the rule that closes its boxes, where lines of more headings come before that.
func (r *region) boxedHeader(head int) int {
	if head == 0 || r.ruleUnder(head-1) > drawn {
		return head
	}
	for i := head; i < min(head+leastStack, len(r.lines)); i++ {
		l := r.lines[i]
		boxed := count(r.upright.between(r.box.X0, r.box.X1), func(u stroke) bool { return u.has(r.lines[head-1].mid()) && u.has(l.mid()) }) > 1
		// A fill that goes on is a box too.
		boxed = boxed || !r.scanned && slices.ContainsFunc(r.fills, func(f page.Box) bool {
			return holds(f, l.phrases[0].box) && down(f).has(r.lines[head-1].mid()) && f.Bottom < r.box.Bottom
		})
		if !boxed || l.lone() && !lowerCase(l.phrases[0].text) || slices.ContainsFunc(l.phrases, (*phrase).stated) {
			break
		}
		if r.ruleUnder(i) > drawn {
			return i + 1
		}
	}
	return head
}

// tieredHeader carries a header on to the first rule across a lattice, where one that spares the stub parts off a further tier of names.
func (r *region) tieredHeader(head int) int {
	if head == 0 || !r.framed() {
		return head
	}
	tiered, names := false, 0
	for i := head - 1; i+1 < min(len(r.lines), mostHeaderLines); i++ {
		l := r.lines[i]
		if tiered {
			if names += len(l.phrases) - 1; slices.ContainsFunc(l.phrases[1:], (*phrase).stated) {
				break
			}
		}
		switch rule := r.ruleUnder(i); {
		case rule > drawn && names > leastCells:
			return i + 1
		case rule > drawn, tiered && rule > 0.5, i >= head && !tiered && !l.lone():
			return head
		case rule > 0.5:
			tiered = true
		}
	}
	return head
}

// ruleUnder is the share of the region's width that is ruled, or changes its shade, under line i.
func (r *region) ruleUnder(i int) float64 {
	if i < 0 || i+1 >= len(r.lines) {
		return 0
	}
	from, to := r.lines[i].mid(), r.lines[i+1].mid()
	return max(r.level.cover(from, to, across(r.box)), r.shades.cover(from, to, across(r.box)))
}

func (r *region) lookAt(i int, sample []*line) look {
	l := r.lines[i]
	k := look{phrases: len(l.phrases), rule: r.ruleUnder(i)}
	k.lookAlong(l)
	// Amounts may look like years, but years that head columns are near each other or in order.
	amounts := k.step > widestYears && !k.rises
	for _, p := range l.phrases {
		under, valued, alike, wide, inLine, own := 0, 0, 0, 0, 0, ""
		if p.kind == numeral || p.kind == year {
			own = p.form
		}
		for _, o := range sample {
			before := under
			for _, q := range o.phrases {
				if o.mid() <= l.mid() || q.across().overlap(p.across()) <= 0 {
					continue
				}
				under, valued = under+1, valued+one(q.valued())
				alike += one(p.valued() && q.valued() && (p.kind == blank || (p.kind == q.kind || amounts) && q.form == own))
				inLine += one(r.inLine(p.box.X0, q.box.X0) || r.inLine(p.box.X1, q.box.X1))
			}
			wide += one(under > before+1)
		}
		k.names += one(2*valued > under && 2*alike < valued)
		k.alike, k.wide, k.inLine = k.alike+one(2*alike > under), k.wide+one(3*wide > under), k.inLine+one(2*inLine > under)
	}
	return k
}

// lookAlong compares a line's figures with each other.
func (k *look) lookAlong(l *line) {
	var values []float64
	for _, p := range l.phrases {
		if !figure.HasDigit(p.text) {
			continue
		}
		if value, ok := figure.Size(strings.Trim(p.text, "()")); ok {
			values = append(values, value)
		}
	}
	ones, downs, up := 0, 0, 0
	for j := 1; j < len(values); j++ {
		k.step += abs(values[j]-values[j-1]) / float64(len(values)-1)
		ones, downs, up = ones+one(values[j]-values[j-1] == 1), downs+one(values[j-1]-values[j] == 1), up+one(values[j] > values[j-1])
	}
	k.rises, k.counts = len(values) > 2 && up%(len(values)-1) == 0, len(values) > 1 && 3*max(ones, downs) >= 2*(len(values)-1)
}

// heading weighs whether line i is a line of the header.
func (r *region) heading(i int, looks []look) float64 {
	l, next, k, e := r.lines[i], r.lines[i+1], looks[i], r.note()
	e.Count("line", i)
	e.Count("lines left", len(r.lines)-i)
	e.Add("depth", (l.box.Top-r.box.Top)/r.em)
	e.Is("framed", r.framed())
	l.describe(e, r.em)
	e.Share("of the fullest", k.phrases, widest(r.lines[:len(looks)]))
	e.Share("of the fullest before", k.phrases, widest(r.lines[:i]))
	e.Share("names", k.names, k.phrases)
	e.Share("alike", k.alike, k.phrases)
	e.Share("wide", k.wide, k.phrases)
	e.Share("in line", k.inLine, k.phrases)
	e.Count("rises or counts", one(k.rises)+2*one(k.counts))
	e.Add("step of its figures", k.step)
	e.Share("money", count(l.phrases, (*phrase).money), k.phrases)
	e.Add("indent", (l.box.X0-r.box.X0)/r.em)
	e.Add("off centre", abs(l.box.MidX()-r.box.MidX())/r.em)
	e.Add("gap under", (next.box.Top-l.box.Bottom)/r.em)
	e.Add("rule under", k.rule)
	e.Is("next is bold", next.bold())
	e.Is("last is bold", r.lines[len(r.lines)-1].bold())
	e.Share("next's names", looks[i+1].names, looks[i+1].phrases)
	e.Share("next's alike", looks[i+1].alike, looks[i+1].phrases)
	e.Share("next's phrases", looks[i+1].phrases, k.phrases)
	e.Add("next's indent", (next.box.X0-l.box.X0)/r.em)
	r.noteOver(e, i, looks)
	ruled := func(k look) bool { return k.rule > drawn }
	row := func(k look) bool { return k.alike > k.names && k.phrases > 1 }
	only := k.rule * max(1-float64(count(looks, ruled)-one(ruled(k)))/3, 0) * float64(one(2*i < len(r.lines)-1))
	e.Add("only rule", only)
	e.Count("rules before", count(looks[:i], ruled))
	e.Count("rows before", count(looks[:i], row))
	e.Count("names before", count(looks[:i], func(k look) bool { return k.names > k.alike }))
	e.Count("stubs before", count(r.lines[:i], func(o *line) bool { return o.box.X0 < r.box.X0+2*r.em }))
	e.Share("ruled lines", count(looks, ruled), len(looks))
	e.Share("rows", count(looks, row), len(looks))
	nextRule, nextRow := slices.IndexFunc(looks[i:], ruled), slices.IndexFunc(looks[i:], row)
	e.Count("lines to a rule", nextRule)
	e.Count("lines to a row", nextRow)
	e.Count("row before the rule", one(nextRule < 0 || nextRow >= 0 && nextRow <= nextRule))
	e.Count("names further down", count(looks[i+1:min(i+4, len(looks))], func(k look) bool { return k.names > k.alike }))
	e.Count("uprights that stop", count(r.upright.between(r.box.X0, r.box.X1), func(u stroke) bool { return u.has(l.mid()) != u.has(next.mid()) }))
	heads := r.ask(odds.Header, func() (a, b []*packed.Word) { return l.words(), nil })
	// Amounts like those under them, in no order and no bolder, are a row: as headings they would get no value.
	entries := count(l.phrases[1:], func(p *phrase) bool { return p.stated() && p.kind == numeral })
	if entries > 1 && k.alike >= entries && !k.rises && !k.counts && (next.bold() || !l.bold()) && (i == 0 || k.names == 0 && k.rule < drawn) {
		return min(heads, -closeCall)
	}
	if i == 0 && only > drawn && len(r.lines) > 2 {
		// A first line that is ruled off, as no other is, heads the columns whatever it says.
		return max(heads, closeCall)
	}
	if i > 0 && l.lone() && l.box.X0 < r.box.X0+r.em && opening(l.phrases[0].text) >= inDigits && k.rule < drawn {
		// In doubt, a label alone at the margin opens a section: that loses no heading's words.
		return heads - closeCall
	}
	return heads
}

// noteOver compares line i with the one over it.
func (r *region) noteOver(e *odds.Evidence, i int, looks []look) {
	l, over, k := r.lines[i], r.lines[max(i-1, 0)], looks[max(i-1, 0)]
	e.Add("gap over", (l.box.Top-over.box.Bottom)/r.em)
	e.Add("rule over", r.ruleUnder(i-1))
	e.Is("rule over the stub", r.level.passes(over.mid(), l.mid(), r.box.X0+r.em/2))
	e.Is("over is as bold", over.bold() == l.bold())
	e.Share("over's wide", k.wide, k.phrases)
	e.Share("over's names", k.names, k.phrases)
	e.Share("over's phrases", k.phrases, len(l.phrases))
	e.Share("in lower case", count(l.phrases, func(p *phrase) bool { return opening(p.text) < inDigits }), len(l.phrases))
}

// widest is the most phrases that one of the lines has.
func widest(lines []*line) int {
	n := 0
	for _, l := range lines {
		n = max(n, len(l.phrases))
	}
	return n
}
