package main

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/crossfoot/crossfoot/geometry/study"
)

func TestShippedModelsWereFittedOnTodaysMeasures(t *testing.T) {
	shipped, err := readJSON[record]("../../geometry/internal/odds/weights/record.json")
	if err != nil {
		t.Fatal(err)
	}
	var lessons []*lesson
	for n := range 60 {
		lessons = append(lessons, madeLesson(1, n), madeReport(1, n))
	}
	c := &course{}
	c.run(lessons, true)
	c.fit(1, true)
	c.run(lessons, false)
	for q := range study.Questions {
		if fitted := shipped.Models[q.String()].Measures; !slices.Equal(c.measures[q], fitted) {
			t.Errorf("%v measures %q, but was fitted on %q", q, c.measures[q], fitted)
		}
	}
}

func TestSameSeedMakesTheSamePage(t *testing.T) {
	if !reflect.DeepEqual(madeLesson(1, 7), madeLesson(1, 7)) || reflect.DeepEqual(madeLesson(1, 7).Words, madeLesson(2, 7).Words) {
		t.Error("the page does not follow from the seed")
	}
}

func TestTreesLearnAndKeepToALeaning(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var samples []sample
	for range 2000 {
		values := []int16{int16(random.IntN(100)), int16(random.IntN(100))}
		// The answer rises with the first measure, but for a dip.
		samples = append(samples, sample{values: values, weight: 1, answer: truly(values[0] > 40 && values[0]/10 != 7)})
	}
	free, held := boost(samples, []float64{0, 0}, recipe{40, 8, 0.3}, 1), boost(samples, []float64{1, 0}, recipe{40, 8, 0.3}, 1)
	if free.Odds([]int16{20, 50}) > -1 || free.Odds([]int16{55, 50}) < 1 || free.Odds([]int16{75, 50}) > -1 {
		t.Error("the trees did not learn the answer")
	}
	for v := range int16(99) {
		if held.Odds([]int16{v + 1, 50}) < held.Odds([]int16{v, 50}) {
			t.Fatalf("the odds fall after %d", v)
		}
	}
}
