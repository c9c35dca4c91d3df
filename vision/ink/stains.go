package ink

import "slices"

// dropStains removes the patches that are far paler than the page's type and have no sharp
// strokes: what is left of shading, and the type of the other side. Faded print and pencil stay.
func (s *Sheet) dropStains(blobs []*Blob) []*Blob {
	var peaks, edges []float64
	for i := 0; i < len(blobs); i += 1 + len(blobs)/500 {
		if h := height(blobs[i].Box) / s.Digit; h > 0.6 && h < 1.5 {
			peaks, edges = append(peaks, float64(s.Darkest(blobs[i]))), append(edges, s.sharpness(blobs[i]))
		}
	}
	if len(peaks) == 0 {
		return blobs
	}
	slices.Sort(peaks)
	slices.Sort(edges)
	peak, edge := peaks[len(peaks)*6/10], edges[len(edges)/2]
	s.peak = peak
	return slices.DeleteFunc(blobs, func(b *Blob) bool {
		darkest := float64(s.Darkest(b))
		switch {
		case min(width(b.Box), height(b.Box)) > 0.55*s.Digit && b.Solidity() > 0.75 && s.meanDarkness(b) < 0.4*peak:
			return true
		case darkest > 0.45*peak:
			return false
		case darkest < 0.36*peak && s.sharpness(b) < 0.55*edge:
			return true
		case min(width(b.Box), height(b.Box)) < 0.35*s.Digit:
			return false
		}
		thickness := float64(b.Area) / float64(max(len(b.Runs), len(b.Transposed().Runs)))
		return thickness > 0.3*s.Digit || float64(b.holes()) > 3.5*max(float64(area(b.Box))/s.Digit/s.Digit/2, 1)
	})
}

func (s *Sheet) meanDarkness(b *Blob) float64 {
	sum := 0
	for _, run := range b.Runs {
		for _, v := range s.Dark.Pix[s.Dark.PixOffset(run.X0, run.Y):][:run.Length()] {
			sum += int(v)
		}
	}
	return float64(sum) / float64(b.Area)
}

// sharpness is the steepest rise of darkness over two pixels, as a share of the blob's darkest.
func (s *Sheet) sharpness(b *Blob) float64 {
	steepest, w := 0, s.Dark.Stride
	for _, run := range b.Runs {
		for i := max(run.Y*w+run.X0, w); i < min(run.Y*w+run.X1, len(s.Dark.Pix)-w); i++ {
			across, down := int(s.Dark.Pix[i+1])-int(s.Dark.Pix[i-1]), int(s.Dark.Pix[i+w])-int(s.Dark.Pix[i-w])
			steepest = max(steepest, across, -across, down, -down)
		}
	}
	return float64(steepest) / float64(max(s.Darkest(b), 1))
}

// shedStains takes out of each piece the blobs that are far paler than its type and do not stand as that does.
func (s *Sheet) shedStains(pieces []*Piece) {
	for i, p := range pieces {
		pale := s.Darkest(p.Blobs...) / 5 * 2
		isPale := func(b *Blob) bool { return s.Darkest(b) < pale }
		if !slices.ContainsFunc(p.Blobs, isPale) {
			continue
		}
		band := newPiece(slices.DeleteFunc(slices.Clone(p.Blobs), isPale), s.Digit).band()
		pieces[i] = newPiece(slices.DeleteFunc(p.Blobs, func(b *Blob) bool {
			return isPale(b) && -gapY(b.Box, grown(band, 0, 0.15*s.Digit)) < 0.8*height(b.Box)
		}), s.Digit)
	}
}

// dropSmudges removes the small, pale pieces that cling to a cell's edge or lie in a cell too
// low for type. Shading leaves them.
func (s *Sheet) dropSmudges(cells *grid) {
	s.Pieces = slices.DeleteFunc(s.Pieces, func(p *Piece) bool {
		darkest := float64(s.Darkest(p.Blobs...)) / max(s.peak, 1)
		if darkest > 0.7 || height(p.Box) > 1.4*s.Digit {
			return false
		}
		for i := range cells.over(p.Box) {
			cell := cells.boxes[i]
			inside := p.Box.Intersect(cell)
			if 2*area(inside) < area(p.Box) {
				continue
			}
			clings := !p.Box.In(cell.Inset(int(0.15 * s.Digit)))
			return height(cell) < 0.9*s.Digit || clings && (height(p.Box) < 0.55*s.Digit || darkest < 0.4 && width(p.Box) < 0.7*s.Digit)
		}
		return false
	})
}
