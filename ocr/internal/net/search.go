package net

import (
	"cmp"
	"slices"
	"strings"
)

// faint is the chance below which a choice or a reading is not followed.
const faint = 1e-4

// prefix is the start of a reading, with its chances of ending in a gap and in its
// last character.
type prefix struct {
	text          string
	last          rune
	inGap, inChar float64
}

func (p prefix) chance() float64 { return p.inGap + p.inChar }

// Readings gives the few likeliest texts, likeliest first. There is at least one.
func (l Lattice) Readings() []Reading { return l.Search(8) }

// Search gives up to beamWidth readings.
func (l Lattice) Search(beamWidth int) []Reading {
	beam, next := []prefix{{inGap: 1}}, []prefix(nil)
	for _, frame := range l {
		next = next[:0]
		least := faint * beam[0].chance() * frame[0].Chance
		if len(beam) == beamWidth {
			// What is far less likely than the last of a full beam could not enter it.
			least = max(least, 0.1*beam[beamWidth-1].chance()*frame[0].Chance)
		}
		for _, p := range beam {
			for _, c := range frame {
				if p.chance()*c.Chance < least {
					break
				}
				next = extend(next, p, c)
			}
		}
		slices.SortStableFunc(next, func(a, b prefix) int { return cmp.Compare(b.chance(), a.chance()) })
		beam, next = next[:min(len(next), beamWidth)], beam
	}
	readings := make([]Reading, len(beam))
	for i, p := range beam {
		readings[i] = Reading{p.text, p.chance()}
	}
	return readings
}

// AsFigure gives the likeliest text that has only digits, points and commas.
func (l Lattice) AsFigure() string {
	only := make(Lattice, len(l))
	for i, frame := range l {
		only[i] = slices.DeleteFunc(slices.Clone(frame), func(c Choice) bool { return !strings.ContainsRune("\x00 0123456789.,·", c.Char) })
		if len(only[i]) == 0 {
			return ""
		}
	}
	return only.Readings()[0].Text
}

func extend(beam []prefix, p prefix, c Choice) []prefix {
	switch c.Char {
	case blank, ' ':
		return add(beam, prefix{p.text, p.last, p.chance() * c.Chance, 0})
	case p.last:
		beam = add(beam, prefix{p.text, p.last, 0, p.inChar * c.Chance})
		return add(beam, prefix{p.text + string(c.Char), c.Char, 0, p.inGap * c.Chance})
	}
	return add(beam, prefix{p.text + string(c.Char), c.Char, 0, p.chance() * c.Chance})
}

func add(beam []prefix, p prefix) []prefix {
	if p.chance() == 0 {
		return beam
	}
	for i := range beam {
		if beam[i].text == p.text {
			beam[i].inGap += p.inGap
			beam[i].inChar += p.inChar
			return beam
		}
	}
	return append(beam, p)
}
