package pdf

import (
	"math"
	"slices"

	"github.com/crossfoot/crossfoot/internal/source/pdf/lex"
	"github.com/crossfoot/crossfoot/internal/source/pdf/object"
)

// colour is red, green and blue from 0 to 1.
type colour struct {
	r, g, b float32
	// rough is true of a guess, which is good for shading but hides no text.
	rough bool
}

var (
	white     = colour{r: 1, g: 1, b: 1}
	patterned = colour{0.8, 0.8, 0.8, true}
)

func (c colour) grey() float64 { return float64(0.299*c.r + 0.587*c.g + 0.114*c.b) }

// same is true of colours that the eye cannot tell apart.
func (c colour) same(o colour) bool {
	return !c.rough && !o.rough && max(c.r-o.r, o.r-c.r, c.g-o.g, o.g-c.g, c.b-o.b, o.b-c.b) < 0.02
}

// paint is what strokes or fills are made with.
type paint struct {
	colour
	alpha float32
	space *colourSpace
	// pattern is null for a plain colour.
	pattern object.Value
}

// colourSpace tells roughly what a colour looks like. A nil one is a device space.
type colourSpace struct {
	// components is 1, 3 or 4 for grey, RGB or CMYK.
	components          int
	pattern, ink, isLab bool
	// none is true of the colourant None, which paints nothing.
	none bool
	// palette holds the colours of an indexed space, in base.
	palette []byte
	base    *colourSpace
	// tint gives the colour of a spot ink, where the file states it by a simple formula.
	tint func(float32) colour
}

func readColourSpace(v object.Value, mayIndex bool) *colourSpace {
	switch v.At(0).Or(v).Name() {
	case "DeviceGray", "CalGray", "G":
		return &colourSpace{components: 1}
	case "DeviceRGB", "CalRGB", "RGB":
		return &colourSpace{components: 3}
	case "DeviceCMYK", "CMYK":
		return &colourSpace{components: 4}
	case "ICCBased":
		return &colourSpace{components: v.At(1).Key("N").Int()}
	case "Lab":
		return &colourSpace{components: 3, isLab: true}
	case "Separation", "DeviceN":
		space := &colourSpace{components: max(v.At(1).Len(), 1), ink: true, none: true}
		for colourant := range v.At(1).Each() {
			space.none = space.none && colourant.Name() == "None"
		}
		if mayIndex {
			space.tint = tintOf(v.At(3), readColourSpace(v.At(2), false))
		}
		return space
	case "Indexed", "I":
		if mayIndex {
			palette, err := v.At(3).Data()
			if err != nil {
				palette = v.At(3).Bytes()
			}
			return &colourSpace{components: 1, palette: palette, base: readColourSpace(v.At(1), false)}
		}
	}
	return &colourSpace{pattern: true}
}

// tintOf knows the function that runs from one colour to another, which is what most spot inks have.
func tintOf(function object.Value, alternate *colourSpace) func(float32) colour {
	from, to, power := function.Key("C0").Floats(), function.Key("C1").Floats(), function.Key("N").Float()
	if function.Key("FunctionType").Int() != 2 || len(from) != alternate.components || len(to) != len(from) {
		return nil
	}
	return func(tint float32) colour {
		components, share := make([]float32, len(from)), math.Pow(float64(unit(tint)), power)
		for i := range components {
			components[i] = float32(from[i] + share*(to[i]-from[i]))
		}
		return alternate.colour(components)
	}
}

func (s *colourSpace) colour(c []float32) colour {
	switch {
	case s == nil:
	case s.pattern || len(c) == 0:
		return patterned
	case s.base != nil:
		return s.lookUp(int(c[0]))
	case s.isLab:
		light := unit(c[0] / 100)
		return colour{light, light, light, light < 1 || slices.ContainsFunc(c[1:], func(hue float32) bool { return hue != 0 })}
	case s.tint != nil:
		return s.tint(c[0])
	case s.ink:
		light := float32(1)
		for _, tint := range c {
			light *= 1 - unit(tint)
		}
		return colour{light, light, light, light < 1}
	}
	switch len(c) {
	case 1:
		return colour{r: unit(c[0]), g: unit(c[0]), b: unit(c[0])}
	case 3:
		return colour{r: unit(c[0]), g: unit(c[1]), b: unit(c[2])}
	case 4:
		k := 1 - unit(c[3])
		return colour{r: (1 - unit(c[0])) * k, g: (1 - unit(c[1])) * k, b: (1 - unit(c[2])) * k}
	}
	return patterned
}

func (s *colourSpace) lookUp(index int) colour {
	n := s.base.components
	if n < 1 || n > 4 || index < 0 || index >= len(s.palette)/n || s.base.isLab {
		return patterned
	}
	c := make([]float32, n)
	for i := range c {
		c[i] = float32(s.palette[index*n+i]) / math.MaxUint8
	}
	return s.base.colour(c)
}

func unit(v float32) float32 { return min(max(v, 0), 1) }

func (in *interpreter) onColour(op []byte, a []lex.Token) bool {
	p := &in.fill
	if op[0] < 'a' {
		p = &in.stroke
	}
	switch string(op) {
	case "g", "G", "rg", "RG", "k", "K":
		p.space = nil
	case "sc", "SC", "scn", "SCN":
	case "cs", "CS":
		p.space = in.colourSpace(operand(a, 0).Bytes)
		p.pattern = object.Value{}
		p.colour = colour{rough: p.space != nil && (p.space.pattern || p.space.ink || p.space.base != nil)}
		return true
	default:
		return false
	}
	components := make([]float32, 0, 8)
	p.pattern = object.Value{}
	for _, t := range a {
		if t.Kind != lex.Number {
			p.colour, p.pattern = patterned, in.resources.find("Pattern", t.Bytes)
			return true
		}
		components = append(components, float32(t.Num))
	}
	p.colour = p.space.colour(components)
	return true
}

func (in *interpreter) colourSpace(name []byte) *colourSpace {
	r := in.resources
	space, known := r.spaces[string(name)]
	if known {
		return space
	}
	if v := in.setting("ColorSpace", name); !v.IsNull() {
		space = readColourSpace(v, true)
	}
	if r.spaces == nil {
		r.spaces = map[string]*colourSpace{}
	}
	r.spaces[string(name)] = space
	return space
}
