package net

import (
	"cmp"
	"slices"
)

const (
	beamWidth = 12
	// faint is the chance below which a choice or a reading is not followed.
	faint = 3e-5
)

// prefix is the start of a reading, with its chances of ending in a gap and in its
// last character.
type prefix struct {
	text          string
	last          rune
	inGap, inChar float64
}

func (p prefix) chance() float64 { return p.inGap + p.inChar }

// Readings gives the likeliest texts, likeliest first. There is at least one.
func (l Lattice) Readings() []Reading {
	beam, next := []prefix{{inGap: 1}}, []prefix(nil)
	for _, frame := range l {
		next = next[:0]
		least := faint * beam[0].chance() * frame[0].chance
		for _, p := range beam {
			for _, c := range frame {
				if p.chance()*c.chance < least {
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

func extend(beam []prefix, p prefix, c choice) []prefix {
	switch c.char {
	case blank, ' ':
		return add(beam, prefix{p.text, p.last, p.chance() * c.chance, 0})
	case p.last:
		beam = add(beam, prefix{p.text, p.last, 0, p.inChar * c.chance})
		return add(beam, prefix{p.text + string(c.char), c.char, 0, p.inGap * c.chance})
	}
	return add(beam, prefix{p.text + string(c.char), c.char, 0, p.chance() * c.chance})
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
