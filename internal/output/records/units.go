package records

import (
	"strings"

	"github.com/shopspring/decimal"
)

// units is an amount in ten-thousandths, for the searches that add up many.
type units int64

const unitPlaces = 4

// unitsOf fails for what is no number, or too large to be added up.
func unitsOf(value string) (units, bool) {
	const mostDigits = 12
	d, err := decimal.NewFromString(value)
	if err != nil || d.NumDigits()+int(d.Exponent()) > mostDigits {
		return 0, false
	}
	return units(d.Shift(unitPlaces).IntPart()), true
}

func (u units) abs() units { return max(u, -u) }

// like writes an amount with the decimals of a printed value, or more if it has them.
func (u units) like(value string) string {
	_, decimals, _ := strings.Cut(value, ".")
	d := decimal.New(int64(u), -unitPlaces)
	if places := int32(len(decimals)); d.Round(places).Equal(d) {
		return d.StringFixed(places)
	}
	return d.String()
}
