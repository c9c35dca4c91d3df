package net

import (
	"slices"
	"strings"
	"unicode"
)

// Raised stands for any superscript, Other for a sign that has no class or lies under a
// blot, and Foreign for a letter of another script.
const (
	Raised  = '^'
	Other   = '¤'
	Foreign = 'ʬ'
	blank   = 0
)

// Lattice holds, for each frame of a line, the chances of what is centred there.
// A slice of it is the lattice of that part of the line.
type Lattice [][]Choice

// Choice is a character that a frame may hold.
type Choice struct {
	Char   rune
	Chance float64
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
	case r >= '0' && r <= '9':
		return r
	case strings.ContainsRune("–—−‐‑", r):
		return '-'
	case r == '’' || r == '‘':
		return '\''
	case r == '“' || r == '”' || r == '„':
		return '"'
	case shipped().known[r]:
		return r
	case unicode.IsLetter(r) && !unicode.Is(unicode.Latin, r):
		return Foreign
	}
	return Other
}

// Chars follows the likeliest choice of each frame. Spaces are among them.
func (l Lattice) Chars() []Char {
	var chars []Char
	last, weight := rune(blank), 0.0
	for i, frame := range l {
		best := frame[0]
		switch best.Char {
		case blank:
		case last:
			c := &chars[len(chars)-1]
			c.Frame = (c.Frame*weight + (float64(i)+0.5)*best.Chance) / (weight + best.Chance)
			c.Chance, weight = max(c.Chance, best.Chance), weight+best.Chance
		default:
			chars, weight = append(chars, Char{best.Char, float64(i) + 0.5, best.Chance}), best.Chance
		}
		last = best.Char
	}
	return chars
}

// Without gives the chances on condition that a character is not there. It uses l up.
func (l Lattice) Without(char rune) Lattice {
	for i, frame := range l {
		at := slices.IndexFunc(frame, func(c Choice) bool { return c.Char == char })
		if at < 0 || len(frame) == 1 {
			continue
		}
		rest := 1 - frame[at].Chance
		l[i] = slices.Delete(frame, at, at+1)
		for k := range l[i] {
			l[i][k].Chance /= rest
		}
	}
	return l
}

// Spread adds up the chance, in each frame, of all characters but the likeliest.
func (l Lattice) Spread() float64 {
	sum := 0.0
	for _, frame := range l {
		first := true
		for _, c := range frame {
			if c.Char == blank || c.Char == ' ' {
				continue
			}
			if !first {
				sum += c.Chance
			}
			first = false
		}
	}
	return sum
}

// Chance adds up all the ways in which the frames spell the text, spaces aside.
func (l Lattice) Chance(text string) float64 {
	// Each character has the chances of being in it, and in the gap after it. The first stands for none.
	type state struct {
		char          rune
		inChar, inGap float64
	}
	states := append(make([]state, 0, 24), state{inGap: 1})
	for _, r := range text {
		if r != ' ' {
			states = append(states, state{char: Class(r)})
		}
	}
	last := len(states) - 1
	for t, frame := range l {
		gap := chanceOf(frame, blank) + chanceOf(frame, ' ')
		// Only those count that can have been reached, and from which the end still can be.
		for i := min(last, t+1); i >= max(last-len(l)+t, 1); i-- {
			s, before := &states[i], &states[i-1]
			arriving := s.inChar + before.inGap
			if s.char != before.char {
				arriving += before.inChar
			}
			s.inChar, s.inGap = arriving*chanceOf(frame, s.char), (s.inGap+s.inChar)*gap
		}
		states[0].inGap *= gap
	}
	return states[last].inGap + states[last].inChar
}

func chanceOf(frame []Choice, char rune) float64 {
	// Nothing is impossible: another reader may see what this one rules out.
	const least = 2e-7
	for _, c := range frame {
		if c.Char == char {
			return c.Chance
		}
	}
	return least
}
