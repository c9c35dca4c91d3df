package geometry

import (
	"slices"
	"testing"

	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/page"
)

func TestAShapeKeepsItsNumberOnLaterPages(t *testing.T) {
	one, seven, four := page.Shape{0, 255, 0, 0, 255, 0}, page.Shape{255, 255, 255, 0, 0, 255}, page.Shape{255, 0, 0, 255, 255, 255}
	var face typeface
	face.number([]page.Shape{one, seven})
	if got := face.number([]page.Shape{four, {5, 250, 0, 0, 240, 9}}); !slices.Equal(got, []int{3, 1}) {
		t.Errorf("got %v", got)
	}
}

func TestACellsShapesFollowItsText(t *testing.T) {
	words := []*packed.Word{{Text: "$", Box: page.Box{X0: 0}}, {Text: "1,2", Box: page.Box{X0: 9}}}
	words[1].Note().Shapes = []int{4, 0, 7}
	if got := shapesOf("$ 1,2", words); !slices.Equal(got, []int{0, 0, 4, 0, 7}) {
		t.Errorf("got %v", got)
	}
}
