package review

import (
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

// turns holds how far each page was turned to be read, in degrees clockwise. On
// such a page, rows do not run across the page as shown.
type turns map[int]int

func turnsOf(pages []table.Page) turns {
	all := turns{}
	for _, p := range pages {
		all[p.Page] = p.Turn
	}
	return all
}

// upright turns a box about the origin, so that rows run left to right.
func (t turns) upright(number int, b page.Box) page.Box { return turn(b, t[number]) }

// shown undoes upright.
func (t turns) shown(number int, b page.Box) page.Box { return turn(b, -t[number]).Round() }

func turn(b page.Box, degrees int) page.Box {
	for range (degrees/90%4 + 4) % 4 {
		b = page.Box{X0: -b.Bottom, Top: b.X0, X1: -b.Top, Bottom: b.X1}
	}
	return b
}
