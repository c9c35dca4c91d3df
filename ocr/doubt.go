package ocr

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/wording"
	"github.com/crossfoot/crossfoot/ocr/internal/net"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/vision/ink"
)

// doubtBelow is the confidence under which a word's reasons for doubt are named.
const doubtBelow = 0.9

// unnamed are the net's stand-ins for what it cannot name.
const unnamed = string(net.Raised) + string(net.Other)

// risk is one way in which a word may be wrong, and its chance.
type risk struct {
	doubt  page.Doubt
	chance float64
}

// confidence is the chance that none of the word's risks has come about.
func (w *word) confidence() float64 { return chanceOfNone(w.risks()) }

func chanceOfNone(risks []risk) float64 {
	right := 1.0
	for _, r := range risks {
		right *= 1 - r.chance
	}
	return right
}

func (w *word) doubts() (doubts []page.Doubt) {
	if w.confidence() >= doubtBelow {
		return nil
	}
	risks := w.risks()
	worst := 0.0
	for _, r := range risks {
		worst = max(worst, r.chance)
	}
	for _, r := range risks {
		if r.chance >= worst/2 && !slices.Contains(doubts, r.doubt) {
			doubts = append(doubts, r.doubt)
		}
	}
	return doubts
}

func (w *word) risks() (risks []risk) {
	if w.blotted {
		risks = append(risks, risk{page.DamagedPrint, 0.6})
	}
	switch {
	case w.line.Kind.IsMark():
		return risks
	case w.readsAsFigure():
		return append(risks, w.risksOfFigure()...)
	}
	return append(risks, w.risksOfWord()...)
}

func (w *word) risksOfFigure() (risks []risk) {
	text := w.text()
	// A speck behind a figure changes nothing, nor does the stop behind a number in a label.
	bare := text
	if w.line.letters() >= labelLetters {
		bare = strings.TrimRight(text, ".,:;")
	}
	same := func(other string) bool { return other == text || strings.TrimRight(other, ".,:;") == bare }
	for _, other := range w.ranked[1:] {
		if !same(other.Text) {
			risks = append(risks, risk{difference(text, other.Text), other.Chance})
		}
	}
	if !w.line.byHand {
		calibrate(risks)
	}
	// An amount in brackets has both. A number in a list, such as 2), is short.
	if line := w.line.text(); w.line.letters() == 0 && len(figure.Digits(text)) > 1 && strings.Count(line, "(") != strings.Count(line, ")") &&
		strings.Count(text, "(") != strings.Count(text, ")") {
		risks = append(risks, risk{page.SignUnsure, 0.3})
	}
	if w.shaky || w.line.Peak < fadedBelow {
		risks = append(risks, risk{page.DamagedPrint, 0.15})
	}
	if w.blurred && strings.HasPrefix(ending(text), ".") {
		risks = append(risks, risk{page.PointUnsure, 0.4})
	}
	if w.marks.trace {
		risks = append(risks, risk{page.SignUnsure, 0.3})
	} else if w.marks.support(text) < 0 || w.gapped && ending(text) == "" {
		risks = append(risks, risk{page.PointUnsure, 0.15})
	}
	// The best of several bad readings is still bad.
	fit := w.fit(text)
	if w.mended != "" || same(w.readings[0].Text) {
		fit = max(fit, w.readings[0].Chance)
	} else if digits, alike := w.column.asFigure(w.readings[0].Text); digits == text {
		fit += alike * w.readings[0].Chance
	}
	risks = append(risks, risk{page.DamagedPrint, 0.5 * ramp(-math.Log(max(fit, 1e-200)), 1.2, 6)})
	risks = append(risks, risk{page.DamagedPrint, 0.4 * ramp(w.misshapen(), 6, 14)})
	if strings.ContainsAny(text, unnamed) {
		risks = append(risks, risk{page.DamagedPrint, 0.5})
	}
	if w.column.oddness(text) >= 2.5 && oddness(text) >= 5 && w.column != nil && w.column.total > 2*w.column.endings["a"] {
		risks = append(risks, risk{page.BreaksPattern, 0.3})
	}
	return risks
}

// risksOfWord counts only letters and digits: a stop or a capital that is wrong in a
// label is not worth a person's time.
func (w *word) risksOfWord() []risk {
	var risks []risk
	gist := wording.Gist(w.text())
	for _, other := range w.ranked[1:] {
		if wording.Gist(other.Text) != gist {
			risks = append(risks, risk{page.ReadersDisagree, other.Chance})
		}
	}
	// Only figures are read from handwriting.
	if w.line.byHand && utf8.RuneCountInString(gist) > 1 {
		risks = append(risks, risk{page.DamagedPrint, 0.5})
	}
	// Signs and words such as n/a belong among figures, but a lone letter is seldom one, nor are letters like digits.
	if utf8.RuneCountInString(gist) == 1 && gist != "x" && w.column.isOfFigures() && w.column.above > 0 && w.line.Kind == ink.Type || w.amongFigures() != "" {
		risks = append(risks, risk{page.BreaksPattern, 0.3})
	}
	// Large letters below figures are a stamp's, and may have swallowed one.
	if w.line.Height > 1.6*w.line.page.digit && w.column.isOfFigures() && w.column.above > 1 {
		risks = append(risks, risk{page.DamagedPrint, 0.3})
	}
	if gist == "" && float64(w.ink.Dy()) > 0.6*w.line.Height {
		// Signs alone are how a blot most often reads.
		return append(risks, risk{page.DamagedPrint, 0.8 * ramp(1-w.seen(w.text()), 0.4, 0.9)})
	}
	agreed := len(w.heard) > 0 && wording.Gist(w.heard[0].Text) == wording.Gist(w.readings[0].Text)
	if !agreed && gist != "" {
		sure := w.readings[0].Chance
		for _, h := range w.heard {
			sure = max(sure, h.Confidence)
		}
		if support := w.spellingSupport(w.text()); support > 0 {
			// Misread letters seldom spell a word.
			sure = math.Pow(sure, 1/support)
		}
		risks = append(risks, risk{page.DamagedPrint, 0.8 * ramp(1-sure, 0.2, 0.8)})
	}
	return risks
}

// difference names what two readings of a figure differ in.
func difference(a, b string) page.Doubt {
	signs := func(text string) int {
		return strings.Count(strings.Map(net.Class, text), "-") + strings.Count(text, "(")
	}
	switch {
	case wording.Key(a) != wording.Key(b):
		return page.ReadersDisagree
	case signs(a) != signs(b):
		return page.SignUnsure
	}
	return page.PointUnsure
}

// ramp rises from 0 at low to 1 at high.
func ramp(x, low, high float64) float64 { return min(max((x-low)/(high-low), 0), 1) }

func round(x float64) float64 { return math.Round(x*1000) / 1000 }

func (w *word) readsAsFigure() bool {
	text := w.text()
	return strings.ContainsFunc(text, isDigit) && !isWordy(text)
}
