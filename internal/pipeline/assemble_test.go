package pipeline

import (
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/geometry"
	"github.com/crossfoot/crossfoot/internal/cores"
	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

func TestAPanicCostsThePageThatCausesIt(t *testing.T) {
	pages := []page.Page{{Number: 1}, {Number: 2, Lang: "odd"}, {Number: 3}}
	doc, err := sparingly(pages, func(pages []page.Page) table.Document {
		cores.Each(len(pages), 1, func(i int) { _ = []int{0}[len(pages[i].Lang)] })
		return geometry.Tables(pages, geometry.Options{})
	})
	if err != nil || doc.Pages[0].Error+doc.Pages[2].Error != "" || doc.Pages[1].Outcome != table.PageFailed || pages[1].Error != "" {
		t.Fatalf("got %+v, %v", doc.Pages, err)
	}
	if says := doc.Pages[1].Error; !strings.Contains(says, "index out of range") || !strings.Contains(says, "assemble_test.go:") {
		t.Errorf("the page says %q", says)
	}
}

func TestAPanicThatNoOnePageCausesCostsTheDocument(t *testing.T) {
	_, err := sparingly(make([]page.Page, 2), func(pages []page.Page) table.Document { return make([]table.Document, 2)[len(pages)] })
	if fault.KindOf(err) == "" {
		t.Errorf("got %v", err)
	}
}
