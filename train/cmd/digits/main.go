// Command digits fits the network that holds a PDF font's digits against their outlines.
//
//	digits FONTS internal/source/pdf/font/data/digits.bin
//
// FONTS has a folder of TrueType and OpenType files for each publisher. Every fifth folder is left
// out of a first fit, to measure it; the weights written come from all. The shipped ones were fitted
// on these Debian packages, each prefixed "fonts-": adf-baskervald, adf-gillius, adf-universalis,
// anonymous-pro, cabin, century-catalogue, cmu, comic-neue, courier-prime, crosextra-caladea,
// crosextra-carlito, dejavu-core, dejavu-extra, ebgaramond, firacode, freefont-ttf, gfs-didot,
// inconsolata, lato, league-spartan, liberation2, linuxlibertine, ocr-a, ocr-b, oldstandard,
// open-sans, oxygen, paratype, play, quicksand, roboto-unhinted, routed-gothic, sil-charis, stix,
// texgyre, urw-base35, vollkorn and wine.
package main

import (
	"io/fs"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/source/pdf/font"
	"github.com/crossfoot/crossfoot/internal/source/pdf/program"
)

// others leaves out what some typeface draws just like a digit: O, I, S and the like.
const others = "AEFHKMNPRUVWXYacdefhkmnpruvwxy$£€¥%&#*+=<>()?"

const inputs = len(program.Sketch{})

type sample struct {
	sketch program.Sketch
	class  int
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: digits FONTS WEIGHTS")
	}
	folders, err := filepath.Glob(filepath.Join(os.Args[1], "*"))
	if err != nil {
		log.Fatal(err)
	}
	var seen, unseen []sample
	for i, folder := range folders {
		if samples := samplesIn(folder); i%5 == 4 {
			unseen = append(unseen, samples...)
		} else {
			seen = append(seen, samples...)
		}
	}
	measure(fit(seen), unseen)
	if err := os.WriteFile(os.Args[2], fit(append(seen, unseen...)), 0o644); err != nil {
		log.Fatal(err)
	}
}

func samplesIn(folder string) (samples []sample) {
	err := filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if ext := filepath.Ext(path); err != nil || !entry.Type().IsRegular() || ext != ".ttf" && ext != ".otf" {
			return err
		}
		data, err := os.ReadFile(path)
		samples = append(samples, samplesOf(program.Parse(data))...)
		return err
	})
	if err != nil {
		log.Fatal(err)
	}
	return samples
}

func samplesOf(p *program.Program) (samples []sample) {
	// Symbols and keyboards' keys stand where other fonts have digits.
	if p.Shape(p.ByRune('8')).Holes != 2 || p.Shape(p.ByRune('7')).Contours != 1 || p.Shape(p.ByRune('B')).Holes != 2 {
		return nil
	}
	add := func(glyph, class int) {
		if sketch, ok := p.Sketch(glyph); ok {
			samples = append(samples, sample{sketch, class})
		}
	}
	for digit, name := range strings.Fields("zero one two three four five six seven eight nine") {
		add(p.ByRune('0'+rune(digit)), digit)
		for _, variant := range strings.Fields("oldstyle .oldstyle .osf .onum .taboldstyle .tosf .lf .slash superior .sups") {
			add(p.ByName(name+variant), digit)
		}
	}
	for i, r := range []rune(others) {
		// A third of them in each font keeps the classes in balance.
		if (i+p.ByRune('8')+len(samples))%3 == 0 {
			add(p.ByRune(r), font.DigitClasses-1)
		}
	}
	return samples
}

// varied slants, shifts, emboldens or thins a sketch.
func varied(s *program.Sketch, random *rand.Rand) (x [inputs + 1]float32) {
	const w, h = program.SketchWidth, program.SketchHeight
	slant, swell := 0.2*random.NormFloat64(), 0.7*random.NormFloat64()
	bend, weight := 0.7*random.NormFloat64(), float32(0.5*random.NormFloat64())
	at := func(col, row int) float32 {
		if col < 0 || col >= w {
			return 0
		}
		return float32(s[min(max(row, 0), h-1)*w+col]) / 255
	}
	for i := range w * h {
		u, v := (float64(i%w)+0.5)/w, (float64(i/w)+0.5)/h
		from := (u-0.5)*(1+math.Abs(slant)/2)*w + w/2 - 0.5 + slant*(v-0.5)*w + swell*4*u*(1-u)
		up := float64(i/w) + bend*4*v*(1-v)
		col, row := int(math.Floor(from)), int(math.Floor(up))
		a, b := float32(from)-float32(col), float32(up)-float32(row)
		level := (at(col, row)*(1-a)+at(col+1, row)*a)*(1-b) + (at(col, row+1)*(1-a)+at(col+1, row+1)*a)*b
		x[i] = min(max(level+2*weight*level*(1-level), 0), 1)
	}
	x[inputs-1], x[inputs] = float32(s[inputs-1])/255*float32(1+0.15*random.NormFloat64()), 1
	return x
}

type network struct {
	hidden [font.DigitUnits][inputs + 1]float32
	out    [font.DigitClasses][font.DigitUnits + 1]float32
}

func fit(samples []sample) (weights []byte) {
	const steps = 400_000
	random, n := rand.New(rand.NewPCG(1, 1)), &network{}
	for unit := range n.hidden {
		for i := range n.hidden[unit] {
			n.hidden[unit][i] = float32(0.1 * random.NormFloat64())
		}
	}
	for step := range steps {
		s := &samples[random.IntN(len(samples))]
		x := varied(&s.sketch, random)
		n.learn(&x, s.class, 0.012*float32(steps-step)/steps)
	}
	pack := func(row []float32) {
		for _, w := range row {
			weights = append(weights, byte(int8(min(max(math.Round(float64(w)*font.DigitScale), -127), 127))))
		}
	}
	for unit := range n.hidden {
		pack(n.hidden[unit][:])
	}
	for class := range n.out {
		pack(n.out[class][:])
	}
	return weights
}

func dot(a, b []float32) (sum float32) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

// learn takes one step down the cross-entropy.
func (n *network) learn(x *[inputs + 1]float32, class int, rate float32) {
	h := [font.DigitUnits + 1]float32{font.DigitUnits: 1}
	for unit := range n.hidden {
		h[unit] = max(dot(n.hidden[unit][:], x[:]), 0)
	}
	var chances [font.DigitClasses]float64
	total := 0.0
	for c := range chances {
		chances[c] = math.Exp(float64(dot(n.out[c][:], h[:])))
		total += chances[c]
	}
	chances[class] -= total
	var blame [font.DigitUnits + 1]float32
	for c := range chances {
		miss := float32(chances[c] / total)
		for i := range h {
			blame[i] += miss * n.out[c][i]
			n.out[c][i] = min(max(n.out[c][i]-rate*miss*h[i], -1.98), 1.98)
		}
	}
	for unit := range n.hidden {
		for i := 0; i < len(x) && h[unit] > 0; i++ {
			n.hidden[unit][i] -= rate * blame[unit] * x[i]
		}
	}
}

// measure tries each digit under its own name, and under each of the nine others.
func measure(weights []byte, samples []sample) {
	digits, doubted, missed := 0, 0, 0
	for _, s := range samples {
		scores := font.DigitScores(weights, &s.sketch)
		for claim := 0; claim < 10 && s.class < 10; claim++ {
			switch doubt := slices.Max(scores[:]) >= scores[claim]+font.DigitMargin; {
			case claim == s.class && doubt:
				doubted++
			case claim != s.class && !doubt:
				missed++
			}
			digits++
		}
	}
	log.Printf("of %d digits of unseen typefaces, %d are doubted; of %d false claims, %d pass", digits/10, doubted, digits/10*9, missed)
}
