package packed

import (
	"reflect"
	"slices"
	"testing"

	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

// fill gives a field some value other than zero.
func fill(v reflect.Value) reflect.Value {
	switch v.Kind() {
	case reflect.Int:
		v.SetInt(70_000)
	case reflect.Float64:
		v.SetFloat(595.28)
	case reflect.Bool:
		v.SetBool(true)
	case reflect.String:
		v.SetString("12,5")
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 2, 2))
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			fill(v.Field(i))
		}
	}
	return v
}

// A field that is added to table.Cell fails here until it is packed too.
func TestEachFieldAloneComesBack(t *testing.T) {
	for field := range reflect.TypeFor[table.Cell]().Fields() {
		var cell table.Cell
		fill(reflect.ValueOf(&cell).Elem().FieldByIndex(field.Index))
		if back := Of([]table.Cell{cell}).AppendTo(nil); !reflect.DeepEqual(back, []table.Cell{cell}) {
			t.Errorf("%s came back as %+v", field.Name, back)
		}
	}
}

func TestBoxesAreNotRounded(t *testing.T) {
	for _, box := range []page.Box{{X1: 1.0 / 3}, {Bottom: 1e12}} {
		if c := pack(&table.Cell{BBox: box}); c.Unpacked().BBox != box {
			t.Errorf("%v came back as %v", box, c.Unpacked().BBox)
		}
	}
}

func TestCellsKeepTheirOrderAndPlaceAndShareNoNote(t *testing.T) {
	cells := make([]table.Cell, 3*longestRun+1)
	for i := range cells {
		cells[i].Row = i
	}
	want := slices.Clone(cells)
	want[longestRun].Mark = "a"
	doc := Pack(&table.Document{Tables: []table.Table{{}, {Cells: cells}}})
	slices.Collect(doc.All)[longestRun].Note().Mark = "a"
	if doc.Unpack(); !reflect.DeepEqual(cells, want) {
		t.Error("the cells differ")
	}
}
