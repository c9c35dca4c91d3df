package geometry

import (
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/geometry/internal/grids"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

func TestAPanicFailsItsPageAndLeavesTheCallersCopyAlone(t *testing.T) {
	given := page.Page{Number: 3}
	leaf := &grids.Leaf{Page: &given, Parts: []*grids.Part{{}}}
	func() {
		defer failAlone(leaf)
		panic("no such column")
	}()
	if got := outcome(leaf); got.Outcome != table.PageFailed || got.Page != 3 || !strings.Contains(got.Error, "no such column") {
		t.Errorf("outcome %+v", got)
	}
	if len(leaf.Parts) > 0 || given.Error != "" {
		t.Errorf("%d parts are left, and the given page has the error %q", len(leaf.Parts), given.Error)
	}
}
