package relation

import (
	"math"
	"math/bits"
)

// part is a line that a formula adds or subtracts.
type part struct {
	line  int
	minus bool
}

// formula says that one line is a sum of others.
type formula struct {
	target int
	parts  []part
	// score is the evidence less the cost, in bits.
	score float64
	tally
}

// sample is what a formula comes to in one lane.
type sample struct {
	printed, computed, allowance, step int64
	// figures counts the terms that are not zero; low and high bound them.
	figures int
	// echoes counts those of two digits or more that repeat the one before.
	echoes    int
	low, high int64
	// distance is how far the target is from the nearest term in size. A sum is
	// no more surprising than that: 1,000 + 1 = 1,001 says little.
	distance int64
	// grain divides all the figures. Round figures add up by chance more often.
	grain                        int64
	applies, unknown, fractional bool
	// dash says that the target is printed as nil.
	dash bool
}

func (a *axis) sample(target int, parts []part, lane int) sample {
	t := a.entry(target, lane)
	if t.State != Number && t.State != Nil || a.other.masked[lane] {
		return sample{}
	}
	s := sample{printed: t.Value, distance: math.MaxInt64, grain: abs(t.Value), low: math.MaxInt64, high: math.MinInt64}
	var n noise
	n.add(t)
	var last int64
	for _, p := range parts {
		e := a.entry(p.line, lane)
		n.add(e)
		s.unknown = s.unknown || e.State == Unknown
		s.applies = s.applies || e.State == Number
		if e.Value != 0 {
			v := signed(e.Value, p.minus)
			if s.computed += v; v == last && v > 9*e.Step {
				s.echoes++
			}
			last = v
			s.figures, s.low, s.high = s.figures+1, min(s.low, v), max(s.high, v)
			s.distance = min(s.distance, abs(abs(t.Value)-abs(v)))
			if s.grain != n.finest {
				s.grain = gcd(s.grain, abs(v))
			}
		}
	}
	if t.State == Nil { // a dash stands for less than half a step, too
		s.dash = true
		n.add(&Entry{State: Number, Step: n.finest})
	}
	s.step, s.allowance, s.fractional = n.finest, n.allowance(), n.finest < a.One
	if a.exact[s.step] && a.mayBeExactAt(a.at(target, lane)) {
		s.allowance = 0
	}
	return s
}

func (s sample) off() int64  { return abs(s.printed - s.computed) }
func (s sample) holds() bool { return s.applies && s.off() <= s.allowance }

// exceeded reports whether the known terms come to more than the total, whatever the unknown are.
func (s sample) exceeded() bool {
	return s.low > 0 && s.printed > 0 && s.computed > s.printed+s.allowance
}

// repeated reports whether the terms print a figure again and again that the target counts
// once, as the registered voters beside each way of voting are.
func (s sample) repeated() bool {
	return s.figures > 1 && s.low == s.high && s.low == s.printed || s.echoes > 0 && 2*s.echoes >= s.figures-1 && 2*s.computed > 3*s.printed && !s.slipped()
}

// slipped reports whether one wrong digit or two swapped ones explain a miss.
func (s sample) slipped() bool { return s.applies && !s.holds() && isSlip(s.off()) }

// surprise is the evidence, in bits, of landing among so many values.
func (s sample) surprise(values float64) float64 {
	if s.figures < 2 || s.off() > 0 && abs(s.printed) <= s.allowance {
		return 0
	}
	return max(0, math.Log2(float64(s.distance)/float64(max(s.grain, s.step))/values))
}

func (s sample) slipSurprise() float64 {
	const slipsPerBit = 11 // 18 wrong and 18 swapped digits in each decimal place
	return s.surprise(slipsPerBit * float64(bits.Len64(uint64(s.distance/s.step))+1))
}

// averaged reports whether the target lies among its terms, as a rate over all
// would, and no single wrong term could make it their sum.
func (s sample) averaged() bool {
	if s.figures < 2 || s.printed < s.low || s.printed > s.high {
		return false
	}
	if s.low < 0 && !s.fractional && max(s.high, -s.low) >= 1000*s.step {
		return false // gains and losses of this size are amounts
	}
	// Rates over like things are of like size, and those in whole numbers more so.
	if spread := int64(4); s.low > 0 && (s.fractional && s.high > 10*spread*s.low || !s.fractional && (s.high > spread*s.low || s.figures == 2)) {
		return false
	}
	return s.figures == 2 || s.low < 0 && s.high > 0 || abs(s.computed)-max(abs(s.low), abs(s.high)) > abs(s.printed)
}

// gap is the miss as a share of the larger side.
func (s sample) gap() float64 {
	return float64(s.off()) / float64(max(abs(s.printed), abs(s.computed), 1))
}

// near reports whether the two sides are within a factor of two.
func (s sample) near() bool { return 2*s.off() <= max(abs(s.printed), abs(s.computed)) }

func isSlip(off int64) bool {
	for off != 0 && off%10 == 0 {
		off /= 10
	}
	return off < 10 || off < 90 && off%9 == 0
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// tally counts the lanes in which a formula was tried.
type tally struct {
	held, missed, slips int
	// rounded counts the lanes that needed the allowance, and slight those that
	// miss in the last digit only.
	rounded, slight int
	// copies counts the lanes that hold with one figure, which proves little.
	copies         int
	bits, slipBits float64
}

// maxLanes is enough to judge a formula by.
const maxLanes = 48

func (a *axis) try(target int, parts []part) tally {
	var t tally
	var last sample
	stride := 1 + len(a.other.filled)/maxLanes
	for i := 0; i < len(a.other.filled); i += stride {
		lane := a.other.filled[i]
		s := a.sample(target, parts, lane)
		switch {
		case !s.applies || s.figures == 0 && s.printed == 0 || s == last:
			continue
		case s.holds():
			t.hold(s)
		case s.unknown && !s.exceeded() || a.other.rate(lane) || s.repeated() && s.echoes > 0:
		default:
			if t.missed++; s.off() < 10*s.step {
				t.slight++
			}
			if s.slipped() {
				t.slips, t.slipBits = t.slips+1, max(t.slipBits, s.slipSurprise())
			}
		}
		last = s
	}
	return t
}

func (t *tally) hold(s sample) {
	if t.held++; s.off() > 0 {
		t.rounded++
	}
	switch {
	case s.figures < 2:
		t.copies++
	case s.off() == 0:
		t.bits += s.surprise(1)
	default:
		t.bits += s.surprise(float64(2*s.allowance/s.step + 1))
	}
}

// approximate reports whether a formula of so many parts looks like two things that
// are merely close, as the votes cast in two contests are.
func (t tally) approximate(parts int) bool {
	return t.rounded > 0 && (t.slight > 0 || t.missed > 1) || t.slight > 0 && parts > 2
}

// evidence takes off the freedom to choose which lanes hold.
func (t tally) evidence() float64 {
	return t.bits - logChoose(t.held+t.missed, t.missed) - float64(t.missed)
}

func logChoose(n, k int) float64 {
	sum := 0.0
	for i := 1; i <= min(k, n-k); i++ {
		sum += math.Log2(float64(n+1-i) / float64(i))
	}
	return sum
}
