package pdf

import "math"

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
