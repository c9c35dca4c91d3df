package station

import (
	"context"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/source/limit"
	"github.com/crossfoot/crossfoot/table"
)

// longHost has one document of 3,000 cells.
type longHost struct{ Host }

func (longHost) Item(context.Context, string) (Item, error) { return Item{}, nil }

func (longHost) Result(context.Context, string) (table.Document, pipeline.Options, error) {
	return table.Document{Tables: []table.Table{{Cells: make([]table.Cell, 3000)}}}, pipeline.Options{}, nil
}

func TestADocumentIsNotOpenedPastTheLimitOfMemory(t *testing.T) {
	for mb, refused := range map[int]bool{2: true, 20: false} {
		_, err := New(Config{Host: longHost{}, Limits: limit.Limits{MemoryMB: mb}}).book(t.Context(), "long")
		if refused != (err != nil) || refused && !strings.Contains(err.Error(), "--max-memory-mb") {
			t.Errorf("with %d MB: %v", mb, err)
		}
	}
}
