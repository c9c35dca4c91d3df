package page

import (
	"encoding/json"
	"math"
	"testing"
)

func TestABoxIsWrittenAsFourFloatsAre(t *testing.T) {
	edges := []float64{math.Copysign(0, -1), -3.5, 0.001, 1e-7, 1.0 / 3, 0.1 + 0.2, 999999999.99, 1e9, 1e21}
	for hundredths := range 20_000 {
		edges = append(edges, float64(hundredths)/100)
	}
	for _, edge := range edges {
		got, err := json.Marshal(Box{12.5, edge, 0, 700})
		if want, _ := json.Marshal([4]float64{12.5, edge, 0, 700}); err != nil || string(got) != string(want) {
			t.Fatalf("got %s and %v, want %s", got, err, want)
		}
	}
	if _, err := json.Marshal(Box{X0: math.NaN()}); err == nil {
		t.Error("an edge that is no number was written")
	}
}

func TestABoxIsReadAsFourFloatsAre(t *testing.T) {
	for _, text := range []string{`[1,2.5,-3e-2,700.01]`, `[ 1, 2, 3, 4 ]`, `[1,2]`, `[1,2,3,4,5]`, `[1,null,3,4]`, `null`, `[1,2,3,"4"]`, `[1,2,3,1e999]`, `"1,2,3,4]"`} {
		var got Box
		var want [4]float64
		err, wantErr := json.Unmarshal([]byte(text), &got), json.Unmarshal([]byte(text), &want)
		if (err == nil) != (wantErr == nil) || err == nil && got != (Box{want[0], want[1], want[2], want[3]}) {
			t.Errorf("%s: got %v and %v, want %v and %v", text, got, err, want, wantErr)
		}
	}
}
