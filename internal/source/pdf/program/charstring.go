package program

// machine runs a Type 2 charstring for its outline alone.
type machine struct {
	local, global index
	pen           *pen
	here          point
	stack         []float64
	stems         int
	// budget ends subroutines that call each other.
	budget        int
	ended, failed bool
}

func (m *machine) shape(code block, scale float64) Shape {
	m.run(code, 0)
	if m.failed || !m.ended {
		return Shape{}
	}
	return m.pen.shape(scale)
}

func (m *machine) run(code block, depth int) {
	for at := 0; at < len(code) && !m.ended && !m.failed; {
		m.budget--
		m.failed = m.budget < 0 || depth > 10
		op := code.u8(at)
		if op >= 32 || op == 28 {
			value, size := readNumber(code, at)
			m.stack, at = append(m.stack, value), at+size
			continue
		}
		at++
		switch op {
		case 10, 29: // callsubr, callgsubr
			m.call(op == 29, depth)
			continue
		case 11: // return
			return
		case 14: // endchar; with four operands it builds an accented letter
			m.ended, m.failed = true, len(m.stack) >= 4
		case 1, 3, 18, 23: // stems
			m.stems += len(m.stack) / 2
		case 19, 20: // hint masks
			m.stems += len(m.stack) / 2
			at += (m.stems + 7) / 8
		case 12:
			m.flex(code.u8(at), m.stack)
			at++
		default:
			m.draw(op, m.stack)
		}
		m.stack = m.stack[:0]
	}
}

func (m *machine) call(global bool, depth int) {
	subroutines, last := m.local, len(m.stack)-1
	if global {
		subroutines = m.global
	}
	if last < 0 {
		m.failed = true
		return
	}
	bias := 32768
	if n := subroutines.count(); n < 1240 {
		bias = 107
	} else if n < 33900 {
		bias = 1131
	}
	code := subroutines.at(int(m.stack[last]) + bias)
	m.stack = m.stack[:last]
	m.run(code, depth+1)
}

func (m *machine) steps(deltas ...float64) {
	for ; len(deltas) >= 2; deltas = deltas[2:] {
		m.here = point{m.here.x + deltas[0], m.here.y + deltas[1]}
		m.pen.line(m.here)
	}
}

func (m *machine) along(horizontal bool, delta float64) {
	if horizontal {
		m.steps(delta, 0)
	} else {
		m.steps(0, delta)
	}
}

func (m *machine) move(dx, dy float64) {
	m.here = point{m.here.x + dx, m.here.y + dy}
	m.pen.move(m.here)
}

func (m *machine) draw(op int, a []float64) {
	switch n := len(a); {
	case op == 21 && n >= 2: // rmoveto
		m.move(a[n-2], a[n-1])
	case op == 22 && n >= 1: // hmoveto
		m.move(a[n-1], 0)
	case op == 4 && n >= 1: // vmoveto
		m.move(0, a[n-1])
	case op == 5 || op == 8 || op == 24 || op == 25: // lines and curves in full
		m.steps(a...)
	case op == 6 || op == 7: // hlineto, vlineto
		for i, delta := range a {
			m.along((i+op)%2 == 0, delta)
		}
	case op == 26 || op == 27: // vvcurveto, hhcurveto
		if n%2 == 1 {
			m.along(op == 26, a[0])
		}
		for a = a[n%2:]; len(a) >= 4; a = a[4:] {
			m.along(op == 27, a[0])
			m.steps(a[1], a[2])
			m.along(op == 27, a[3])
		}
	case op == 30 || op == 31: // vhcurveto, hvcurveto
		for horizontal := op == 31; len(a) >= 4; a, horizontal = a[4:], !horizontal {
			m.along(horizontal, a[0])
			m.steps(a[1], a[2])
			m.along(!horizontal, a[3])
			if len(a) == 5 {
				m.along(horizontal, a[4])
			}
		}
	default:
		m.failed = true
	}
}

func (m *machine) flex(op int, a []float64) {
	switch {
	case op == 0: // dotsection
	case op == 34 && len(a) == 7:
		m.steps(a[0], 0, a[1], a[2], a[3], 0, a[4], 0, a[5], -a[2], a[6], 0)
	case op == 35:
		m.steps(a...)
	case op == 36 && len(a) == 9:
		m.steps(a[0], a[1], a[2], a[3], a[4], 0, a[5], 0, a[6], a[7], a[8], -a[1]-a[3]-a[7])
	case op == 37 && len(a) == 11:
		start := m.here
		m.steps(a...)
		if dx, dy := m.here.x-start.x, m.here.y-start.y; dx*dx > dy*dy {
			m.steps(a[10], -dy)
		} else {
			m.steps(-dx, a[10])
		}
	default:
		m.failed = true
	}
}
