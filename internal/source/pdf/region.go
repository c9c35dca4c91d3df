package pdf

import "math"

// mostRegionPoints bounds the paths whose inside is worked out.
const mostRegionPoints = 4000

// region is the inside of a path, or what a pen covers along it. A nil one is the whole plane.
type region struct {
	rings   [][]point
	evenOdd bool
	// reach is half the width of the pen, and capped says that it goes beyond a line's ends.
	reach  float64
	capped bool
	// within is the clip that it was painted under.
	within *region
	// points counts its own and those of its clip.
	points int
}

// region copies the path, with its curves cut into chords.
func (p *path) region(evenOdd bool, within *region) *region {
	const chords = 6
	r := &region{evenOdd: evenOdd, within: within, points: len(p.points)}
	if within != nil {
		r.points += within.points
	}
	if r.isVague() {
		return r
	}
	for i := range p.starts {
		o := p.outline(i)
		ring := make([]point, 0, 2*len(o.points))
		for k := 0; k < len(o.points); k++ {
			if !o.curved[k] || k == 0 || k+2 >= len(o.points) {
				ring = append(ring, o.points[k])
				continue
			}
			c := o.points[k-1 : k+3]
			for n := 1.0; n <= chords; n++ {
				t, u := n/chords, 1-n/chords
				w := [4]float64{u * u * u, 3 * u * u * t, 3 * u * t * t, t * t * t}
				ring = append(ring, point{w[0]*c[0].x + w[1]*c[1].x + w[2]*c[2].x + w[3]*c[3].x, w[0]*c[0].y + w[1]*c[1].y + w[2]*c[2].y + w[3]*c[3].y})
			}
			k += 2
		}
		r.rings = append(r.rings, ring)
	}
	return r
}

// isVague is true of a region that was too intricate to keep.
func (r *region) isVague() bool { return r != nil && r.points > mostRegionPoints }

// contains is true of every point for a vague region.
func (r *region) contains(p point) bool {
	for ; r != nil && !r.isVague(); r = r.within {
		if r.reach > 0 && !r.passes(p) || r.reach == 0 && !r.encloses(p) {
			return false
		}
	}
	return true
}

func (r *region) encloses(p point) bool {
	winding := 0
	for _, ring := range r.rings {
		a := ring[len(ring)-1]
		for _, b := range ring {
			if (a.y <= p.y) != (b.y <= p.y) && p.x < a.x+(p.y-a.y)/(b.y-a.y)*(b.x-a.x) {
				winding += int(math.Copysign(1, b.y-a.y))
			}
			a = b
		}
	}
	return winding != 0 && (!r.evenOdd || winding%2 != 0)
}

func (r *region) passes(p point) bool {
	for _, ring := range r.rings {
		for i := 1; i < len(ring); i++ {
			a, dx, dy := ring[i-1], ring[i].x-ring[i-1].x, ring[i].y-ring[i-1].y
			t := ((p.x-a.x)*dx + (p.y-a.y)*dy) / max(dx*dx+dy*dy, 1e-9)
			if !r.capped && (t < 0 && i == 1 || t > 1 && i == len(ring)-1) {
				continue
			}
			if t = min(max(t, 0), 1); math.Hypot(a.x+t*dx-p.x, a.y+t*dy-p.y) <= r.reach {
				return true
			}
		}
	}
	return false
}
