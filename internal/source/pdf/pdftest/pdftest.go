// Package pdftest writes small PDFs for tests, from objects spelt as in the file.
package pdftest

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// File is a PDF of one page, 300 points square, until a test changes its objects. Object 1 is
// the catalog, 2 the page tree, 3 the page and 4 its content. A test's own objects start at 10.
type File struct {
	Content string
	// Catalog, Page, Resources and Fonts are further entries of those dictionaries. The fonts
	// always there are /F (Helvetica), /B (Helvetica-Bold) and /M (Courier).
	Catalog, Page, Resources, Fonts string
	// Objects are added to the usual ones, or replace them.
	Objects map[int]string
	// Packed puts the objects in an object stream, listed in a cross-reference stream.
	Packed bool
}

// Stream spells a stream object.
func Stream(entries, data string) string {
	return fmt.Sprintf("<<%s /Length %d>>\nstream\n%s\nendstream", entries, len(data), data)
}

// Deflate compresses data for /FlateDecode.
func Deflate(data string) string {
	var out bytes.Buffer
	w := zlib.NewWriter(&out)
	// A buffer takes all that is written.
	_, _ = w.Write([]byte(data))
	_ = w.Close()
	return out.String()
}

// Text spells content that shows a line in 10-point Helvetica, with its baseline y from the foot of the page.
func Text(x, y float64, text string) string {
	return fmt.Sprintf(" BT /F 10 Tf %g %g Td (%s) Tj ET ", x, y, text)
}

func (f File) objects() map[int]string {
	font := func(name string) string {
		return "<</Type/Font/Subtype/Type1/Encoding/WinAnsiEncoding/BaseFont/" + name + ">>"
	}
	objects := map[int]string{
		1: "<</Type/Catalog/Pages 2 0 R " + f.Catalog + ">>",
		2: "<</Type/Pages/Kids[3 0 R]/Count 1/MediaBox[0 0 300 300]/Resources<</Font<</F 5 0 R/B 6 0 R/M 7 0 R " + f.Fonts + ">>" + f.Resources + ">>>>",
		3: "<</Type/Page/Parent 2 0 R/Contents 4 0 R " + f.Page + ">>",
		4: Stream("", f.Content),
		5: font("Helvetica"), 6: font("Helvetica-Bold"), 7: font("Courier"),
	}
	maps.Copy(objects, f.Objects)
	return objects
}

// Bytes writes the file.
func (f File) Bytes() []byte {
	objects := f.objects()
	numbers := slices.Sorted(maps.Keys(objects))
	out := []byte("%PDF-1.7\n")
	offsets := map[int]int{}
	write := func(number int, body string) {
		offsets[number] = len(out)
		out = fmt.Appendf(out, "%d 0 obj\n%s\nendobj\n", number, body)
	}
	var packed []int
	var head, body string
	for _, n := range numbers {
		if !f.Packed || strings.HasSuffix(objects[n], "endstream") {
			write(n, objects[n])
			continue
		}
		packed, head, body = append(packed, n), head+fmt.Sprintf("%d %d ", n, len(body)), body+objects[n]+"\n"
	}
	size := numbers[len(numbers)-1] + 1
	if f.Packed {
		write(size, Stream(fmt.Sprintf("/Type/ObjStm/N %d/First %d/Filter/FlateDecode", len(packed), len(head)), Deflate(head+body)))
		offsets[size+1] = len(out)
		write(size+1, Stream(fmt.Sprintf("/Type/XRef/W[1 3 1]/Size %d/Root 1 0 R", size+2), packedEntries(offsets, packed, size)))
		return fmt.Appendf(out, "startxref\n%d\n%%%%EOF\n", offsets[size+1])
	}
	start := len(out)
	out = fmt.Appendf(out, "xref\n0 %d\n", size)
	for n := range size {
		if offsets[n] == 0 {
			out = append(out, "0000000000 65535 f \n"...)
		} else {
			out = fmt.Appendf(out, "%010d 00000 n \n", offsets[n])
		}
	}
	return fmt.Appendf(out, "trailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n", size, start)
}

func packedEntries(offsets map[int]int, packed []int, pack int) string {
	var entries []byte
	for n := range pack + 2 {
		kind, at, place := min(offsets[n], 1), offsets[n], slices.Index(packed, n)
		if place >= 0 {
			kind, at = 2, pack
		}
		entries = append(entries, byte(kind), byte(at>>16), byte(at>>8), byte(at), byte(max(place, 0)))
	}
	return string(entries)
}
