package review

import "math"

// Sample counts the audited figures, and those that were wrong or illegible.
type Sample struct {
	Seen  int `json:"seen"`
	Wrong int `json:"wrong"`
}

func (s *Sample) add(wrong bool) {
	if s.Seen++; wrong {
		s.Wrong++
	}
}

// Estimate is an error rate with its 95% interval, all from 0 to 1.
type Estimate struct {
	Sample
	Rate float64 `json:"rate"`
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// Estimate gives Wilson's score interval, which stays honest with no error seen.
func (s Sample) Estimate() Estimate {
	if s.Seen == 0 {
		return Estimate{High: 1}
	}
	const z = 1.959964
	n := float64(s.Seen)
	rate := float64(s.Wrong) / n
	centre, scale := rate+z*z/(2*n), 1+z*z/n
	reach := z * math.Sqrt(rate*(1-rate)/n+z*z/(4*n*n))
	return Estimate{Sample: s, Rate: rate, Low: max((centre-reach)/scale, 0), High: min((centre+reach)/scale, 1)}
}
