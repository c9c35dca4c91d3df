package main

import (
	"fmt"
	"math"

	"github.com/crossfoot/crossfoot/page"
)

// plot is a chart while it is drawn.
type plot struct {
	*pen
	page.Box
	face face
	unit string
	// series counts the values of each label. labelled says that they are printed.
	series   int
	labelled bool
}

// chart is bars, curves or a pie, with its scales, labels and legend.
func (p *pen) chart(room page.Box) float64 {
	over := p.chance(0.4)
	if over {
		room.Top = p.caption(pick(p, "Figure", "Chart"), room) + p.size
	}
	charts, bottom := 1+int(truly(room.Width() > 40*p.size && p.chance(0.3))), room.Top+p.between(7, 19)*p.size
	c := plot{pen: p, face: face{size: p.size * p.between(0.6, 1)}, unit: pick(p, "", "", "%"), series: pick(p, 1, 1, 2, 3, 4), labelled: p.chance(0.65)}
	draw, end := pick(p, (*plot).standing, (*plot).standing, (*plot).standing, (*plot).lying, (*plot).lying, (*plot).pie, (*plot).framed, (*plot).framed), 0.0
	for _, b := range strips(room, charts, p.size) {
		c.Box = page.Box{X0: b.X0 + 4*p.size, Top: b.Top + p.size, X1: b.X0 + b.Width()*p.between(0.7, 0.92), Bottom: bottom}
		draw(&c)
		end = max(end, c.legend())
	}
	if over {
		return end
	}
	return p.plate(room, end)
}

// label prints a text with its middle at a height, and the given share of it before x.
func (c *plot) label(text string, x, y, align float64) {
	c.put(text, x-align*c.width(text, c.face.size), y-c.face.size/2, c.face, 0)
}

func (c *plot) value(x, y float64) {
	if c.labelled {
		c.label(c.number(2, c.series%2*len(c.unit), "", ".")+c.unit, x, y, 0.5)
	}
}

func (c *plot) key(name string, x, y float64) {
	c.fill(page.Box{X0: x, X1: x, Top: y, Bottom: y}.Grow(0.3*c.face.size, 0.3*c.face.size), c.between(0.1, 0.8))
	c.label(name, x+c.face.size, y, 0)
}

// legend names the series under the plot, one after the other or in columns, and gives where that ends.
func (c *plot) legend() float64 {
	x, y, step := c.X0, c.Bottom+c.between(2.5, 5)*c.size, pick(c.pen, 0, c.Width()/2, c.Width()/3)
	for range c.IntN(7) {
		name := c.words(c.count(1, 2), false)
		c.key(name, x, y)
		if x += max(step, c.width(name, c.face.size)+2.5*c.face.size); x > c.X1-6*c.size {
			x, y = c.X0, y+1.4*c.face.size
		}
	}
	return y + c.size
}

// scale calls mark with each number of a scale, and its share of the way.
func (c *plot) scale(mark func(number string, share float64)) {
	steps, step, first, tick := c.count(3, 8), pick(c.pen, 1, 2, 5, 10, 20, 50, 500), pick(c.pen, 0, 0, 0, -2, 3), pick(c.pen, "", "", "", " -")
	for i := range steps + 1 {
		mark(fmt.Sprint((first+i)*step, c.unit, tick), float64(i)/float64(steps))
	}
}

func (c *plot) standing() {
	drawn, lines, upright := c.chance(0.85), c.chance(0.6), c.chance(0.25)
	for side := range pick(c.pen, 0, 1, 1, 1, 1, 2) {
		c.scale(func(number string, share float64) {
			y := c.Bottom - share*c.Height()
			c.label(number, []float64{c.X0 - c.size/2, c.X1 + c.size/2}[side], y, float64(1-side))
			if drawn && side == 0 && (lines || share == 0) {
				c.rule(c.X0, y, c.X1, y)
			}
		})
	}
	kind, years, series := pick(c.pen, "stacked", "stacked", "grouped", "curves"), c.chance(0.4), float64(c.series)
	for i, b := range strips(c.Box, c.count(3, 9), 0) {
		name := map[bool]string{false: c.words(c.count(1, 3), true), true: fmt.Sprint(2001 + i)}[years]
		c.text(name, page.Box{X0: b.X0 + c.size/2, X1: b.X1 - c.size/2, Top: b.Bottom + c.size/2}, c.face, 0.5)
		if upright {
			c.rule(b.X0, b.Top, b.X0, b.Bottom)
		}
		bar := b.Grow(-b.Width()/5, 0)
		for k, own := range strips(bar, c.series, 0) {
			switch height := c.Height() * c.between(0.2, 0.95); kind {
			case "stacked":
				own, bar.Bottom = page.Box{X0: bar.X0, X1: bar.X1, Top: bar.Bottom - height/series, Bottom: bar.Bottom}, bar.Bottom-height/series
				c.value(own.MidX(), own.MidY()-truly(c.series == 1)*(own.Height()+c.size)/2)
			case "grouped":
				own.Top = own.Bottom - height
				c.value(own.MidX(), own.Top-c.size/2)
			default:
				c.value(b.MidX(), b.Bottom-c.Height()*(float64(k)+0.4)/series-height/8)
			}
			if drawn && kind != "curves" {
				c.fill(own, 0.2+0.2*float64(k))
			}
		}
	}
	if drawn && kind == "curves" {
		c.Drawings = append(c.Drawings, c.Grow(-c.size, -c.size))
	}
}

func (c *plot) lying() {
	x, grouped, full, lines, step := c.X0+c.Width()/4, c.chance(0.3), c.chance(0.3), c.chance(0.5), c.between(1.5, 3)*c.size
	for y := c.Top; y+step < c.Bottom; y += step {
		c.label(c.wrap(c.words(c.count(1, 3), false), x-c.X0, c.face.size)[0], x-c.face.size, y+step/3, 1)
		bar := page.Box{X1: x, Top: y, Bottom: y + step*2/3}
		for k := range c.series {
			if thick := step * 0.8 / float64(c.series); grouped {
				own := page.Box{X0: x, X1: x + (c.X1-x)*c.between(0.3, 1), Top: y + thick*float64(k), Bottom: y + thick*float64(k+1)}
				c.fill(own, 0.2+0.2*float64(k))
				c.value(own.X1+1.5*c.size, own.MidY())
				continue
			}
			if bar.X0, bar.X1 = bar.X1, bar.X1+(c.X1-x)*c.between(0.2, 1)/float64(c.series); full && k > 0 && k+1 == c.series {
				bar.X1 = c.X1
			}
			c.fill(bar, 0.2+0.2*float64(k))
			c.value(bar.MidX()+truly(c.series == 1)*(bar.Width()/2+1.5*c.size), bar.MidY())
		}
	}
	if c.chance(0.6) {
		c.scale(func(number string, share float64) {
			at := x + share*(c.X1-x)
			if c.label(number, at, c.Bottom+c.size, 0.5); lines {
				c.rule(at, c.Top, at, c.Bottom)
			}
		})
	}
}

func (c *plot) pie() {
	radius := min(c.Height(), c.Width()/2) / 2
	x, y, shares := c.X0+radius, c.MidY(), c.chance(0.3)
	for i, angle := 0, 0.0; angle < 2*math.Pi; i, angle = i+1, angle+c.between(0.5, 1.8) {
		dx, dy := radius*math.Cos(angle), radius*math.Sin(angle)
		c.Drawings = append(c.Drawings, page.Box{X0: x + min(dx, 0), X1: x + max(dx, 0), Top: y + min(dy, 0), Bottom: y + max(dy, 0)})
		c.value(x+dx, y+dy)
		at := c.Top + 1.5*c.size*float64(i)
		if c.key(c.words(c.count(1, 2), false), x+radius+3*c.size, at); shares {
			c.value(x+radius+15*c.size, at)
		}
	}
}

// framed is a plot as statistical programs draw it: in a frame with ticks, with turned numbers and a curve of steps.
func (c *plot) framed() {
	c.frame(c.Box)
	turned, lines := c.chance(0.6), c.chance(0.25)
	c.label(c.words(c.count(1, 3), false), c.MidX(), c.Bottom+c.between(2.6, 3.6)*c.size, 0.5)
	for range pick(c.pen, 0, 0, 10, 60) {
		c.label(pick(c.pen, "1", "2", "x", "o", "+"), c.between(c.X0, c.X1), c.between(c.Top, c.Bottom), 0.5)
	}
	c.scale(func(number string, share float64) {
		y := c.Bottom - share*c.Height()
		c.rule(c.X0-c.size/2, y, c.X0+c.Width()*truly(lines), y)
		if from := len(c.Words); turned {
			c.put(number, 0, 0, c.face, 0)
			c.turn(from, c.X0-2*c.size, y+c.size/2)
		} else {
			c.label(number, c.X0-c.size, y, 1)
		}
	})
	c.scale(func(number string, share float64) {
		x := c.X0 + share*c.Width()
		c.rule(x, c.Bottom-c.Height()*truly(lines), x, c.Bottom+c.size/2)
		c.label(number, x, c.Bottom+1.5*c.size, 0.5)
	})
	keys := c.IntN(4)
	if keys > 0 && c.chance(0.5) {
		c.frame(page.Box{X0: c.X0 + c.size/2, X1: c.MidX(), Top: c.Top + c.size/2, Bottom: c.Top + c.size*(1.3+1.2*float64(keys))})
	}
	for i := range keys {
		y := c.Top + c.size*(1.5+1.2*float64(i))
		c.rule(c.X0+c.size, y, c.X0+3*c.size, y)
		c.label(c.words(c.count(1, 4), false), c.X0+4*c.size, y, 0)
	}
	if c.chance(0.5) {
		c.Drawings = append(c.Drawings, c.Grow(-c.size, -c.size))
		return
	}
	for x, y := c.X0, c.Bottom; x < c.X1-3*c.size && y > c.Top+2*c.size; {
		right, up := x+c.between(0.3, 3)*c.size, y-c.between(0.2, 2)*c.size
		c.rule(x, y, right, y)
		c.rule(right, up, right, y)
		x, y = right, up
	}
}
