// Package limit holds the bounds on what one file may cost.
package limit

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"github.com/crossfoot/crossfoot/internal/fault"
)

// Limits are the bounds. A zero field stands for its default.
type Limits struct {
	FileMB     int           `json:"file_mb,omitempty"`
	Pages      int           `json:"pages,omitempty"`
	Megapixels int           `json:"megapixels,omitempty"`
	StreamMB   int           `json:"stream_mb,omitempty"`
	Nesting    int           `json:"nesting,omitempty"`
	Words      int           `json:"words,omitempty"`
	PageTime   time.Duration `json:"page_time,omitempty"`
	MemoryMB   int           `json:"memory_mb,omitempty"`
}

// OrDefault fills in the defaults. They admit a 1 GB file of 5,000 pages and an
// A0 sheet at 300 dpi, which has 140 megapixels.
func (l Limits) OrDefault() Limits {
	return Limits{
		FileMB:     cmp.Or(l.FileMB, 2048),
		Pages:      cmp.Or(l.Pages, 20_000),
		Megapixels: cmp.Or(l.Megapixels, 200),
		StreamMB:   cmp.Or(l.StreamMB, 1024),
		Nesting:    cmp.Or(l.Nesting, 100),
		Words:      cmp.Or(l.Words, 200_000),
		PageTime:   cmp.Or(l.PageTime, 5*time.Minute),
		MemoryMB:   cmp.Or(l.MemoryMB, 4096),
	}
}

// CheckPixels refuses an image that is too large to decode.
func (l Limits) CheckPixels(width, height int) error {
	if mega, most := float64(width)*float64(height)/1e6, l.OrDefault().Megapixels; mega > float64(most) {
		return Exceeded(fmt.Sprintf("the page has %.0f megapixels", math.Ceil(mega)), most, "--max-megapixels")
	}
	return nil
}

// Exceeded is the refusal of something past a limit:
// Exceeded("the page has 300 megapixels", 200, "--max-megapixels").
func Exceeded(what string, limit int, flag string) error {
	return fault.New(fault.OverLimit, "%s, over the limit of %d; raise it with %s", what, limit, flag)
}
