package ocr

import (
	_ "embed"
	"encoding/json"
	"math"
	"sync"
)

// calibrationFile is written by train/recogniser/calibrate.py.
//
//go:embed calibration.json
var calibrationFile []byte

// curve turns the log odds that a printed figure is wrong, going by its other readings, into those that real pages showed.
type curve struct {
	Slope float64 `json:"slope"`
	Shift float64 `json:"shift"`
}

var fitted = sync.OnceValue(func() (c curve) {
	if err := json.Unmarshal(calibrationFile, &c); err != nil {
		panic(err)
	}
	return c
})

// calibrate scales the risks of a figure's other readings, so that together they are as the curve has it.
func calibrate(rivals []risk) {
	right := chanceOfNone(rivals)
	if right == 1 {
		return
	}
	c := fitted()
	power := math.Log1p(math.Exp(c.Shift)*math.Pow(1/right-1, c.Slope)) / -math.Log(right)
	for i, r := range rivals {
		rivals[i].chance = 1 - math.Pow(1-r.chance, power)
	}
}
