package net

import (
	"cmp"
	"slices"
	"strings"
)

// Raised stands for any superscript, and Other for a character that has no class.
const (
	Raised = '^'
	Other  = '¤'
	blank  = 0
)

var alphabet = []rune("\x00 0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.,·-–—+()[]%$€£¥/:;*'\"<>=±&#?!@|†_^¤" +
	"éèêàâäöüßñçóíáúôÉÄÖÜ°µ§×≤≥•₹")

// Lattice holds, for each frame of a line, the chances of what is centred there.
// A slice of it is the lattice of that part of the line.
type Lattice [][]choice

type choice struct {
	char   rune
	chance float64
}

// Char is a character of the likeliest reading.
type Char struct {
	Rune rune
	// Frame is where its centre lies, counted in frames with a fraction.
	Frame  float64
	Chance float64
}

// Reading is a text without spaces, and its chance.
type Reading struct {
	Text   string
	Chance float64
}

// Class gives the character that the net takes r for. The length of a dash is not
// its business: that can be measured.
func Class(r rune) rune {
	switch {
	case strings.ContainsRune("–—−‐‑", r):
		return '-'
	case r == '’' || r == '‘':
		return '\''
	case r == '“' || r == '”':
		return '"'
	case !slices.Contains(alphabet, r):
		return Other
	}
	return r
}

func fold(choices []choice) []choice {
	var folded []choice
	for _, c := range choices {
		if c.char == '–' || c.char == '—' {
			c.char = '-'
		}
		if n := len(folded); n > 0 && folded[n-1].char == c.char {
			folded[n-1].chance += c.chance
		} else {
			folded = append(folded, c)
		}
	}
	slices.SortStableFunc(folded, func(a, b choice) int { return cmp.Compare(b.chance, a.chance) })
	return folded
}

// Chars follows the likeliest choice of each frame. Spaces are among them.
func (l Lattice) Chars() []Char {
	var chars []Char
	last, weight := rune(blank), 0.0
	for i, frame := range l {
		best := frame[0]
		switch best.char {
		case blank:
		case last:
			c := &chars[len(chars)-1]
			c.Frame = (c.Frame*weight + (float64(i)+0.5)*best.chance) / (weight + best.chance)
			c.Chance, weight = max(c.Chance, best.chance), weight+best.chance
		default:
			chars, weight = append(chars, Char{best.char, float64(i) + 0.5, best.chance}), best.chance
		}
		last = best.char
	}
	return chars
}

// Spread adds up the chance, in each frame, of all characters but the likeliest.
func (l Lattice) Spread() float64 {
	sum := 0.0
	for _, frame := range l {
		first := true
		for _, c := range frame {
			if c.char == blank || c.char == ' ' {
				continue
			}
			if !first {
				sum += c.chance
			}
			first = false
		}
	}
	return sum
}

// Chance adds up all the ways in which the frames spell the text, spaces aside.
func (l Lattice) Chance(text string) float64 {
	// State 2i is the gap before character i, and state 2i+1 that character.
	chars := []rune(strings.Map(Class, strings.ReplaceAll(text, " ", "")))
	states := make([]float64, 2*len(chars)+1)
	states[0] = 1
	for _, frame := range l {
		gap := chanceOf(frame, blank) + chanceOf(frame, ' ')
		for s := len(states) - 1; s >= 0; s-- {
			if s > 0 {
				states[s] += states[s-1]
			}
			if s%2 == 0 {
				states[s] *= gap
				continue
			}
			if s > 1 && chars[s/2] != chars[s/2-1] {
				states[s] += states[s-2]
			}
			states[s] *= chanceOf(frame, chars[s/2])
		}
	}
	if len(chars) == 0 {
		return states[0]
	}
	return states[len(states)-1] + states[len(states)-2]
}

func chanceOf(frame []choice, char rune) float64 {
	// Nothing is impossible: another reader may see what this one rules out.
	const least = 2e-7
	for _, c := range frame {
		if c.char == char {
			return c.chance
		}
	}
	return least
}
