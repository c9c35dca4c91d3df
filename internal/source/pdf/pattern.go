package pdf

import (
	"math"

	"github.com/crossfoot/crossfoot/internal/source/pdf/lex"
	"github.com/crossfoot/crossfoot/internal/source/pdf/object"
	"github.com/crossfoot/crossfoot/page"
)

// shade paints a gradient over the clip.
func (in *interpreter) shade(shading object.Value) {
	p := paint{colour: patterned, alpha: in.fill.alpha}
	if spreads(shading, in.clip, in.ctm) {
		p.colour = colour{rough: true}
	}
	in.addArea(area{box: in.clip, region: in.outline, cover: in.coverOf(p)})
}

// spreads is true of a straight gradient that leaves none of a box bare.
func spreads(shading object.Value, box page.Box, m matrix) bool {
	const slack = 0.02
	c, extend, inverse := shading.Key("Coords").Floats(), shading.Key("Extend"), m.inverse()
	if shading.Key("ShadingType").Int() != 2 || len(c) != 4 || !shading.Key("BBox").IsNull() {
		return false
	}
	dx, dy := c[2]-c[0], c[3]-c[1]
	for _, spot := range spots(box) {
		p := inverse.point(spot.x, spot.y)
		t := ((p.x-c[0])*dx + (p.y-c[1])*dy) / (dx*dx + dy*dy)
		if painted := (t > -slack || extend.At(0).Bool()) && (t < 1+slack || extend.At(1).Bool()); !painted {
			return false
		}
	}
	return true
}

// isSolid is true of a pattern with no gaps: an endless gradient, or tiles that begin by filling their cell.
func isSolid(pattern object.Value) bool {
	const longest = 4096
	if !pattern.Key("ExtGState").Or(pattern.Key("Resources").Key("ExtGState")).IsNull() {
		return false
	}
	if shading := pattern.Key("Shading"); shading.IsDict() {
		return shading.Key("ShadingType").Int() == 2 && shading.Key("Extend").At(0).Bool() && shading.Key("Extend").At(1).Bool()
	}
	cell := rectangle(pattern.Key("BBox"))
	if pattern.Key("Length").Int() > longest || math.Abs(pattern.Key("XStep").Float()) > cell.Width() || math.Abs(pattern.Key("YStep").Float()) > cell.Height() {
		return false
	}
	data, _ := pattern.Data() // What cannot be read is not known to be solid.
	s := lex.Scanner{Data: data}
	var operands []lex.Token
	for t := s.Next(); t.Kind != lex.End && !t.Is(lex.Keyword, "cm"); t = s.Next() {
		if t.Is(lex.Keyword, "re") {
			x, y := operand(operands, 3).Num, operand(operands, 2).Num
			return holds(bounds(point{x, y}, point{x + operand(operands, 1).Num, y + operand(operands, 0).Num}), cell) && s.Next().Is(lex.Keyword, "f")
		}
		operands = append(operands, t)
	}
	return false
}

// fillWithTiles paints the path with a pattern whose cell is a picture or a part of a page, as
// some producers place all of theirs. It is false of a pattern that is only a texture.
func (in *interpreter) fillWithTiles(evenOdd bool) bool {
	const narrowest, lowest, mostTiles = 100, 30, 4
	pattern := in.fill.pattern
	if uses := pattern.Key("Resources"); !pattern.IsStream() || uses.Key("XObject").Entries()+uses.Key("Font").Entries() == 0 {
		return false
	}
	m, cell := matrixOf(pattern.Key("Matrix")).then(in.base), rectangle(pattern.Key("BBox"))
	box := bounds(in.path.points...).Intersect(in.clip)
	if shown := m.box(cell); min(shown.Width(), box.Width()) < narrowest || min(shown.Height(), box.Height()) < lowest {
		return false
	}
	inverse := m.inverse()
	wanted := inverse.box(box.Grow(-1, -1))
	stepX, stepY := math.Abs(pattern.Key("XStep").Float()), math.Abs(pattern.Key("YStep").Float())
	left, top := math.Ceil((wanted.X0-cell.X1)/stepX), math.Ceil((wanted.Top-cell.Bottom)/stepY)
	across, down := math.Floor((wanted.X1-cell.X0)/stepX)-left+1, math.Floor((wanted.Bottom-cell.Top)/stepY)-top+1
	// A step of zero gives no number, which fails the comparison.
	if few := across*down <= mostTiles; !few {
		return false
	}
	before, outline, clipping := in.state, in.path, in.clipping
	in.clipTo(evenOdd)
	in.path, in.clipping = path{}, false
	in.group()
	in.fill = paint{alpha: 1}
	for i := range int(across * down) {
		in.ctm = m
		in.ctm.shift((left+float64(i%int(across)))*stepX, (top+float64(i/int(across)))*stepY)
		in.runForm(pattern, in.ctm)
	}
	in.state, in.path, in.clipping = before, outline, clipping
	return true
}
