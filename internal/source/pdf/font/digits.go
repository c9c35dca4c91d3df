package font

import (
	_ "embed" // for the weights
	"slices"

	"github.com/crossfoot/crossfoot/internal/source/pdf/program"
)

// The network that knows a digit by its outline has one hidden layer, and a class for each digit
// and one for all else. Its weights are signed bytes, each unit's bias last. train/cmd/digits fits them.
const (
	DigitUnits   = 48
	DigitClasses = 11
	// DigitScale is the weight that stands for 1.
	DigitScale = 64
)

//go:embed data/digits.bin
var digitWeights []byte

// DigitScores gives the logarithm of each class's odds, up to a constant. All sums are of integers.
func DigitScores(weights []byte, sketch *program.Sketch) (scores [DigitClasses]float64) {
	const one = 255
	var hidden [DigitUnits]int
	for unit := 0; unit < len(hidden); unit += 4 {
		const row = len(sketch) + 1
		w := (*[4 * row]byte)(weights)
		at := func(i int) int { return int(int8(w[i])) }
		a, b, c, d := one*at(row-1), one*at(2*row-1), one*at(3*row-1), one*at(4*row-1)
		for i, pixel := range sketch {
			ink := int(pixel)
			a, b, c, d = a+ink*at(i), b+ink*at(row+i), c+ink*at(2*row+i), d+ink*at(3*row+i)
		}
		*(*[4]int)(hidden[unit:]), weights = [4]int{max(a, 0), max(b, 0), max(c, 0), max(d, 0)}, weights[len(w):]
	}
	for class := range scores {
		sum := one * DigitScale * int(int8(weights[DigitUnits]))
		for i, h := range hidden {
			sum += int(int8(weights[i])) * h
		}
		scores[class], weights = float64(sum)/(one*DigitScale*DigitScale), weights[DigitUnits+1:]
	}
	return scores
}

// likeness is what an outline says of the claim that it is some digit.
type likeness uint8

const (
	untold likeness = iota
	thatDigit
	otherDigit
	noDigit
)

// DigitMargin is by how much another class must score over the claimed digit for the claim to be doubted.
const DigitMargin = 4

func (f *Font) digitScores(glyph int) (scores [DigitClasses]float64, ok bool) {
	sketch, ok := f.program.Sketch(glyph)
	if !ok {
		return scores, false
	}
	return DigitScores(digitWeights, &sketch), true
}

func (f *Font) likeness(glyph int, digit byte) likeness {
	scores, ok := f.digitScores(glyph)
	if !ok {
		return untold
	}
	best := slices.Index(scores[:], slices.Max(scores[:]))
	switch claimed := int(digit - '0'); {
	case best == claimed:
		return thatDigit
	case scores[best] < scores[claimed]+DigitMargin:
		return untold
	case best < 10:
		return otherDigit
	}
	return noDigit
}
