// Command layout fits the models of package geometry, and writes them with their record.
//
//	go run ./train/layout CORPUS PAGES
//
// PAGES holds the corpus as train/cmd/readpages stored it. The models learn from made pages, and from
// the corpus's pages once their truth is aligned with their words. Blind documents, and those
// whose licence forbids it, are never opened. The same input and seed give the same weights.
//
// Geometry is run twice over all pages. The first time the truth answers its questions. The second
// time the models that were fitted on those answers do, so that the final ones also learn from the
// places that mistakes lead to.
package main

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"flag"
	"hash/fnv"
	"log"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/geometry/study"
)

const usualSets = "dp-bench,dp-screen,filings,icdar,ledger-scan,ledger-text,papers,pubtabnet,real-archive,real-archive2,real-hand," +
	"real-office,real-returns,real-scans,real-weather,scan-archive,scan-poor,traps,traps2,zh-reports"

var recipes = [study.Questions]recipe{
	study.Prose: {160, 14, 0.12}, study.Member: {360, 28, 0.12}, study.Header: {280, 22, 0.11}, study.Gutter: {240, 24, 0.13},
	study.Space: {160, 16, 0.12}, study.Span: {200, 20, 0.13}, study.Stack: {120, 12, 0.12},
	study.Break: {400, 28, 0.11}, study.Table: {800, 18, 0.06}, study.Whole: {480, 16, 0.06},
}

// record is what is kept beside the weights.
type record struct {
	Seed      uint64                 `json:"seed"`
	MadePages int                    `json:"made_pages"`
	Sets      map[string]int         `json:"pages_by_set"`
	Models    map[string]modelRecord `json:"models"`
}

type modelRecord struct {
	Samples int `json:"samples"`
	// LeftOut is how a model that was fitted without a fifth of the publications did on those.
	LeftOut  map[string]tally `json:"left_out,omitempty"`
	Measures []string         `json:"measures"`
}

type tally struct {
	Asked int `json:"asked"`
	Wrong int `json:"wrong"`
}

func main() {
	r := record{Sets: map[string]int{}, Models: map[string]modelRecord{}}
	flag.Uint64Var(&r.Seed, "seed", 1, "the seed of the made pages and of the fitting")
	flag.IntVar(&r.MadePages, "made", 12000, "how many pages of either kind to make")
	sets := flag.String("sets", usualSets, "the sets of the corpus to learn from")
	out := flag.String("out", "geometry/internal/odds/weights", "where the weights go")
	validate := flag.Bool("validate", true, "also fit without some publications, and record the errors on those")
	if flag.Parse(); flag.NArg() != 2 {
		log.Fatal("usage: layout [flags] CORPUS PAGES")
	}
	var lessons []*lesson
	for set := range strings.FieldsSeq(strings.ReplaceAll(*sets, ",", " ")) {
		own, err := lessonsOf(flag.Arg(0), flag.Arg(1), set)
		if err != nil {
			log.Fatal(err)
		}
		lessons, r.Sets[set] = append(lessons, own...), len(own)
	}
	log.Println("aligned", r.Sets)
	for n, l := range lessons {
		if scan := scannedCopy(l, r.Seed, n); scan != nil {
			lessons = append(lessons, scan)
		}
	}
	for n := range r.MadePages {
		lessons = append(lessons, madeLesson(r.Seed, n), madeReport(r.Seed, n))
	}
	c := &course{}
	c.run(lessons, true)
	c.fit(r.Seed, true)
	c.run(lessons, false)
	c.thin()
	c.fit(r.Seed, false)
	for q := range study.Questions {
		m := modelRecord{Samples: len(c.samples[q]), Measures: c.measures[q]}
		if *validate {
			m.LeftOut = leftOut(c.samples[q], leaningsOf(q, c.measures[q]), recipes[q], r.Seed)
		}
		r.Models[q.String()] = m
		log.Println(q, m.Samples, m.LeftOut)
	}
	if err := c.write(*out, r); err != nil {
		log.Fatal(err)
	}
}

// course gathers the questions that geometry asks, and the models that were fitted on them.
type course struct {
	samples  [study.Questions][]sample
	measures [study.Questions][]string
	models   [study.Questions]study.Trees
	// asked holds a hash of each sample, since proposers and runs ask much the same.
	asked map[uint64]bool
}

// realWeight is how many samples of made pages one of a real page counts for.
const realWeight = 20

// run searches the lessons' pages and keeps the questions that their truth answers. With guided, the truth also decides.
func (c *course) run(lessons []*lesson, guided bool) {
	if c.asked == nil {
		c.asked = map[uint64]bool{}
	}
	for n, l := range lessons {
		// The first models only have to lead to likely mistakes.
		if l.survey(); guided && l.made && n%4 < 2 {
			continue
		}
		study.Search(&l.Page, func(q study.Question, e *study.Evidence, about func() (a, b []*study.Word)) float64 {
			a, b := about()
			answer, known := l.answer(q, a, b)
			// What is measured of a region rests on the other models' odds, which the truth does not have.
			if known && (!guided || q < study.Table) {
				c.keep(q, e, l, answer)
			}
			switch {
			case q >= study.Table && known, guided && known:
				return 8*answer - 4
			case q >= study.Table:
				return -1
			}
			return c.models[q].Odds(e.Values)
		})
	}
	log.Println("searched", len(lessons), "pages")
}

func (c *course) keep(q study.Question, e *study.Evidence, l *lesson, answer float64) {
	if c.measures[q] == nil {
		c.measures[q] = slices.Clone(e.Names)
	}
	if len(e.Values) != len(c.measures[q]) {
		log.Fatalf("%v is asked with differing measures", q)
	}
	hash := uint64(q)
	for _, v := range e.Values {
		hash = (hash ^ uint64(uint16(v))) * 1099511628211
	}
	if !c.asked[hash] {
		c.asked[hash] = true
		weight := 1 + (realWeight-1)*truly(!l.made)
		c.samples[q] = append(c.samples[q], sample{slices.Clone(e.Values), answer, weight, l.publication, l.made})
	}
}

// thin keeps only some of the samples that the models so far answer surely and rightly, with the weight of all.
func (c *course) thin() {
	const sure, share = 6, 6
	for q := range study.Table {
		var kept []sample
		for i, s := range c.samples[q] {
			if c.models[q].Odds(s.values)*(2*s.answer-1) > sure {
				if s.weight *= share; i%share > 0 {
					continue
				}
			}
			kept = append(kept, s)
		}
		c.samples[q] = kept
	}
}

func (c *course) fit(seed uint64, rough bool) {
	for q, r := range recipes {
		if rough {
			r.trees, r.rate = r.trees/5, 3*r.rate
		}
		c.models[q] = boost(c.samples[q], leaningsOf(study.Question(q), c.measures[q]), r, seed)
	}
	log.Println("fitted")
}

// leftOut fits a model without a fifth of the publications, and counts its errors on those.
func leftOut(samples []sample, signs []float64, r recipe, seed uint64) map[string]tally {
	out := func(s sample) bool {
		hash := fnv.New32a()
		hash.Write([]byte(s.publication))
		return hash.Sum32()%5 == 0
	}
	model := boost(slices.DeleteFunc(slices.Clone(samples), out), signs, r, seed)
	tallies := map[string]tally{}
	for _, s := range samples {
		if out(s) {
			name := map[bool]string{true: "made", false: "corpus"}[s.made]
			times := int(s.weight / (1 + (realWeight-1)*truly(!s.made)))
			chance := 1 / (1 + math.Exp(-model.Odds(s.values)))
			tallies[name] = tally{tallies[name].Asked + times, tallies[name].Wrong + times*int(truly(math.Abs(chance-s.answer) > 0.5))}
		}
	}
	return tallies
}

func (c *course) write(folder string, r record) error {
	data, err := json.MarshalIndent(r, "", " ")
	errs := []error{err, os.WriteFile(filepath.Join(folder, "record.json"), append(data, '\n'), 0o644)}
	for q := range study.Questions {
		data, err := binary.Append(nil, binary.LittleEndian, []int16(c.models[q]))
		errs = append(errs, err, os.WriteFile(filepath.Join(folder, q.String()+".bin"), data, 0o644))
	}
	return errors.Join(errs...)
}
