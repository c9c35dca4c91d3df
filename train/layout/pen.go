package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/crossfoot/crossfoot/page"
)

// pen sets made text on a lesson's page, in one typeface and one producer's habits.
type pen struct {
	*lesson
	*rand.Rand
	size, leading float64
	// narrow scales the widths of letters, and space is that of a space in ems.
	narrow, space                float64
	mono, han, capitals, scanned bool
	// spaces says that typed spaces are known, and runs that words written in one go are.
	spaces, runs bool
	// typed says that all stands on the grid of a typewriter, and pitched that the reader knows the pitch to be fixed.
	typed, pitched bool
	// headless leaves the header out of the next table.
	headless bool
	// wide makes every table as wide as its room.
	wide bool
	// report says that the page is one of [madeReport], and rulings are those that its tables pick from.
	report      bool
	rulings     []ruling
	run, tables int
	// dividers are the dark bars in tables, which a reader makes marks of.
	dividers []page.Box
}

// face is how a text is set.
type face struct {
	size         float64
	bold, italic bool
	// mono marks its words as of fixed pitch, and underlined rules them.
	mono, underlined bool
	// cell is its place in Page.Tagged.
	cell int
}

func (p *pen) chance(share float64) bool      { return p.Float64() < share }
func (p *pen) between(lo, hi float64) float64 { return lo + (hi-lo)*p.Float64() }
func (p *pen) count(lo, hi int) int           { return lo + p.IntN(hi-lo+1) }
func (p *pen) plain() face                    { return face{size: p.size} }

func pick[T any](p *pen, from ...T) T { return from[p.IntN(len(from))] }

func (p *pen) width(text string, size float64) float64 {
	ems := 0.0
	for _, r := range text {
		switch {
		case unicode.Is(unicode.Han, r) || r > 0xff00 || r == '。':
			ems++
		case p.mono:
			ems += 0.6
		case r == ' ':
			ems += p.space
		case strings.ContainsRune("ilt.,:;()-/", r):
			ems += 0.29 * p.narrow
		case unicode.IsUpper(r) || r == 'm' || r == 'w' || r == '%':
			ems += 0.7 * p.narrow
		default:
			ems += 0.52 * p.narrow
		}
	}
	return ems * size
}

// put sets a line of text with its top left at x, y. stretch widens each space.
func (p *pen) put(text string, x, y float64, f face, stretch float64) {
	if p.runs {
		p.run++
	}
	if f.underlined && text != "" {
		p.rule(x, y+0.95*f.size, x+p.width(text, f.size), y+0.95*f.size)
	}
	words := strings.Split(text, " ")
	for i, word := range words {
		w := page.Word{Text: word, Size: f.size, Bold: f.bold, Italic: f.italic, Mono: p.pitched || f.mono, Run: p.run, Cell: f.cell}
		w.Box = page.Box{X0: x, Top: y, X1: x + p.width(word, f.size), Bottom: y + f.size}
		if w.Spaced = p.spaces && i+1 < len(words) && words[i+1] != ""; word != "" {
			p.Words = append(p.Words, w)
		}
		x = w.Box.X1 + p.width(" ", f.size) + stretch
	}
}

// turn makes the words from an index on, which were put at the origin, read upwards from x, y.
func (p *pen) turn(from int, x, y float64) {
	for i := from; i < len(p.Words); i++ {
		w := &p.Words[i]
		w.Turn, w.Box = 90, page.Box{X0: x, X1: x + w.Size, Top: y - w.Box.X1, Bottom: y - w.Box.X0}
	}
}

// wrap breaks a text into lines, at its line breaks and spaces, and anywhere among ideographs.
func (p *pen) wrap(text string, width, size float64) []string {
	var lines []string
	for rest := range strings.SplitSeq(text, "\n") {
		for p.width(rest, size) > width+1e-6 {
			at, used := 0, 0.0
			for i, r := range rest {
				if (r == ' ' || unicode.Is(unicode.Han, r)) && i > 0 && (used <= width || at == 0) {
					at = i
				}
				used += p.width(string(r), size)
			}
			if at == 0 {
				break
			}
			lines, rest = append(lines, rest[:at]), strings.TrimLeft(rest[at:], " ")
		}
		lines = append(lines, rest)
	}
	return lines
}

func (p *pen) rule(x0, top, x1, bottom float64) {
	p.Rules = append(p.Rules, page.Rule{Box: page.Box{X0: x0, Top: top, X1: x1, Bottom: bottom}.Grow(0.2, 0.2)})
}

func (p *pen) word() string {
	if p.han {
		return string([]rune{rune(0x4e00 + p.IntN(5000)), rune(0x4e00 + p.IntN(5000))})
	}
	var s strings.Builder
	for range p.count(1, 3) {
		s.WriteString(pick(p, "b", "c", "d", "f", "gr", "h", "l", "m", "n", "p", "r", "s", "st", "t", "v", "w"))
		s.WriteString(pick(p, "a", "e", "i", "o", "u", "an", "el", "or", "ing", "es"))
	}
	return s.String()
}

// words makes a phrase that starts with a capital.
func (p *pen) words(n int, titled bool) string {
	words := make([]string, n)
	for i := range words {
		words[i] = p.word()
		switch inside := i > 0 && i+1 < n; {
		case inside && !p.han && p.chance(0.3):
			words[i] = pick(p, "and", "of", "the", "for", "in", "to", "a", "is", "with")
		case inside && p.chance(0.06):
			words[i] += map[bool]string{false: ",", true: "，"}[p.han]
		case i > 0 && n > 5 && p.chance(0.04):
			words[i] = fmt.Sprint(p.IntN(2100))
		case i == 0 || titled:
			words[i] = titleCase(words[i])
		}
	}
	if p.han {
		return strings.Join(words, "")
	}
	if p.capitals {
		return strings.ToUpper(strings.Join(words, " "))
	}
	return strings.Join(words, " ")
}

func titleCase(s string) string {
	r, size := utf8.DecodeRuneInString(s)
	return string(unicode.ToUpper(r)) + s[size:]
}

func (p *pen) sentences(n int) string {
	said := make([]string, n)
	for i := range said {
		said[i] = p.words(p.count(6, 20), false) + map[bool]string{false: ".", true: "。"}[p.han]
	}
	return strings.Join(said, map[bool]string{false: " "}[p.han])
}

// number makes a figure with up to so many whole digits.
func (p *pen) number(digits, decimals int, group, point string) string {
	s := fmt.Sprint(p.count(min(digits-1, 1), 9))
	for range digits - 1 - p.IntN(min(digits, 3))*p.IntN(2) {
		s += fmt.Sprint(p.IntN(10))
	}
	for at := len(s) - 3; at > 0; at -= 3 {
		s = s[:at] + group + s[at:]
	}
	if decimals > 0 {
		s += point + fmt.Sprintf("%06d", p.IntN(1e6))[:decimals]
	}
	return s
}
