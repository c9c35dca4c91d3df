package figure

import (
	"regexp"
	"strings"
	"testing"
)

func TestValues(t *testing.T) {
	for text, want := range map[string]string{
		"1,234.56": "1234.56", "1.234,56": "1234.56", "1 234,56": "1234.56", "1\u00a0234,56": "1234.56",
		"1\u202f234,56": "1234.56", "1'234.56": "1234.56", "1’234.56": "1234.56", "1,23,456.00": "123456.00",
		"9·093": "9.093", "·75": "0.75", ".46": "0.46", "1,234": "1234", "0,086": "0.086", "12,5": "12.5",
		"1.234.567": "1234567", "0.123 45": "0.12345", "12.": "12", "12,-": "12", "Fr. 12.–": "12",
		"(1,234)": "-1234", "1,234-": "-1234", "−7.5": "-7.5", "– 7.5": "-7.5", "+3": "3", "-0.00": "0.00",
		"$ (1,323)": "-1323", "($5.10)": "-5.10", "-€3": "-3", "1.234,50 €": "1234.50", "Rs.75": "75",
		"CHF 1'200": "1200", "US$ 4": "4", "$5 USD": "5", "(12.5)%": "-12.5", "12,5 %": "12.5",
		"617⁶": "617", "45*": "45", "45†": "45", "(760)(b)": "-760", "88 [2]": "88", "$\n1,200": "1200",
		"12½": "12.5", "¾": "0.75", "-40 5/8": "-40.625", "1,250 ½": "1250.5", "2⅓": "2.3333", "7⁵⁄₁₆": "7.3125", "3-1/2%": "3.5",
		"10⁵": "100000", "10⁻³": "0.001", "3.5 × 10⁶": "3500000", "1.250x10^3": "1250", "2·10⁴": "20000", "1,5E-03": "0.0015",
		"△4,437": "-4437", "１，２３４": "1234", "١٢٣٫٥": "123.5", "१२,३४५": "12345", "12 345 678": "12345678", "1 234·5": "1234.5",
		"SGD 5": "5", "12.50 ITL": "12.50", "500円": "500", "12 руб.": "12",
		"123456789012345678901234567890.5": "123456789012345678901234567890.5",
	} {
		if got := Parse(text).Value(NoPoint); got != want {
			t.Errorf("%q is %q, want %q", text, got, want)
		}
	}
}

func TestKinds(t *testing.T) {
	for want, texts := range map[Kind][]string{
		Empty:   {"", " \u00a0"},
		Nil:     {"-", "—", "$ —", "--", "– %", "nil"},
		Missing: {"n/a", "N.A.", "..", "…", ":"},
		Lost:    {"###", strings.Repeat("#", 100)},
		Words: {"Total", "#", "<5", "65+", "3-4", "12 kg", "45 (12)", "1,23,4", "1.2.3", "12 34", "12\n345", "(12", "12)",
			"--5", "$$5", "M10", "1e5", "3/4", "405/8", "2 3/11", "4 9/8", "1.5 1/2", "TOP 10", "12 ft", "2021-03-04", "9:30", "1,234,56", "1,234.567,8"},
	} {
		for _, text := range texts {
			if got := Parse(text).Kind; got != want {
				t.Errorf("%q is of kind %d, want %d", text, got, want)
			}
		}
	}
}

func TestUnitsAndSides(t *testing.T) {
	for text, want := range map[string]Figure{
		"12.5%": {Unit: "%"}, "€ 3": {Unit: "€"}, "3 EUR": {Unit: "EUR"}, "20.29 DR": {Side: Debit}, "£5Cr.": {Unit: "£", Side: Credit},
	} {
		if got := Parse(text); got.Unit != want.Unit || got.Side != want.Side {
			t.Errorf("%q gives %+v", text, got)
		}
	}
}

func TestEvidence(t *testing.T) {
	for text, want := range map[string]Point{
		"1,234": NoPoint, "1.234": NoPoint, "12": NoPoint, "9·093": NoPoint, "1 234": NoPoint,
		"1.5": Dot, "1,234,567": Dot, "0.123": Dot, "1234.567": Dot, "1 234,567": Comma, "1.234,5": Comma,
	} {
		if got := Parse(text).Evidence(); got != want {
			t.Errorf("%q is evidence for %q, want %q", text, got, want)
		}
	}
	if got := Parse("1,234").Value(Comma); got != "1.234" {
		t.Errorf("with a decimal comma, 1,234 is %s", got)
	}
}

func TestDates(t *testing.T) {
	for text, want := range map[string][2]string{
		"03/04/2021":         {"2021-04-03", "2021-03-04"},
		"13.4.21":            {"2021-04-13", ""},
		"2021-03-04":         {"2021-03-04", "2021-03-04"},
		"28 MAY 98":          {"1998-05-28", "1998-05-28"},
		"March 4th, 2021":    {"2021-03-04", "2021-03-04"},
		"4. März 2021":       {"2021-03-04", "2021-03-04"},
		"1er août 2021":      {"2021-08-01", "2021-08-01"},
		"4 de enero de 2021": {"2021-01-04", "2021-01-04"},
		"2021年3月4日":          {"2021-03-04", "2021-03-04"}, "4 марта 2021 г.": {"2021-03-04", "2021-03-04"}, "4 lutego 2021": {"2021-02-04", "2021-02-04"},
		"29 Feb 2023": {"", ""},
	} {
		d, ok := ParseDate(text)
		if got := [2]string{d.ISO(DayFirst), d.ISO(MonthFirst)}; !ok || got != want {
			t.Errorf("%q gives %q, %v", text, got, ok)
		}
	}
	for _, text := range []string{"1.234.567", "50-07-A", "12 34 56", "May 2021", "1/2-2021", "Room 4 2021"} {
		if _, ok := ParseDate(text); ok {
			t.Errorf("%q is taken for a date", text)
		}
	}
}

func TestLocales(t *testing.T) {
	for name, want := range map[string]Locale{
		"en": {Dot, NoOrder}, "en-US": {Dot, MonthFirst}, "en-GB": {Dot, DayFirst}, "de": {Comma, DayFirst},
		"de_DE.UTF-8": {Comma, DayFirst}, "de-CH": {Dot, DayFirst}, "es-MX": {Dot, DayFirst}, "FR": {Comma, DayFirst},
	} {
		if got, ok := ParseLocale(name); !ok || got != want {
			t.Errorf("%s gives %+v, %v", name, got, ok)
		}
	}
	if _, ok := ParseLocale("german"); ok {
		t.Error("german is taken for a tag")
	}
}

// Whatever the text, a value is a plain decimal made of the text's own digits.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{"$ (1,234.50)", "1 234,5 €", "9·093", "12,-", "5 CR", "4 March 2021", "1/2/21", "45(a)"} {
		f.Add(seed)
	}
	decimal := regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?$`)
	digits := func(text string) string { return strings.TrimLeft(string(appendDigits(nil, text)), "0") }
	f.Fuzz(func(t *testing.T, text string) {
		parsed := Parse(text)
		for _, point := range []Point{Dot, Comma} {
			value := parsed.Value(point)
			if parsed.Kind != Number {
				continue
			}
			if !decimal.MatchString(value) || parsed.Form == Decimal && !strings.HasPrefix(digits(westernised(text)), digits(value)) {
				t.Fatalf("%q is %q", text, value)
			}
			if again := Parse(value).Value(Dot); again != value && len(value) <= maxLength {
				t.Fatalf("%q is %q, which is %q", text, value, again)
			}
		}
		if d, ok := ParseDate(text); ok && d.ISO(DayFirst) != "" {
			if again, _ := ParseDate(d.ISO(DayFirst)); again.ISO(NoOrder) != d.ISO(DayFirst) {
				t.Fatalf("%q does not survive as %s", text, d.ISO(DayFirst))
			}
		}
	})
}

func TestCurrencyPoint(t *testing.T) {
	for unit, want := range map[string]Point{"£": Dot, "USD": Dot, "kr": Comma, "R$": Comma, "DM": Comma, "EUR": NoPoint, "€": NoPoint, "$": NoPoint, "%": NoPoint} {
		if got := CurrencyPoint(unit); got != want {
			t.Errorf("%s gives %q", unit, got)
		}
	}
}
