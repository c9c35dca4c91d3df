package raster

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hhrutter/tiff"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/source/limit"
	"github.com/crossfoot/crossfoot/internal/source/pdf/pdftest"
)

// corner is white with a black block in its top left quarter.
func corner(w, h int) *image.Gray {
	img := image.NewGray(image.Rect(0, 0, w, h))
	for i := range img.Pix {
		if i%w >= w/2 || i/w >= h/2 {
			img.Pix[i] = 255
		}
	}
	return img
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func firstPage(data []byte, limits limit.Limits) (Picture, error) {
	file, err := OpenImages(data, limits, func() {})
	if err != nil {
		return Picture{}, err
	}
	return file.Page(1)
}

func threePages() []byte {
	var out bytes.Buffer
	must(0, tiff.EncodeAll(&out, []image.Image{corner(8, 4), corner(6, 10), corner(2, 2)}, nil))
	return out.Bytes()
}

func TestOrientations(t *testing.T) {
	stored := &image.Gray{Pix: []byte("abcdef"), Stride: 3, Rect: image.Rect(0, 0, 3, 2)}
	for o, want := range map[Orientation]string{
		1: "abcdef", 2: "cbafed", 3: "fedcba", 4: "defabc", 5: "adbecf", 6: "daebfc", 7: "fcebda", 8: "cfbead",
	} {
		if got := string(o.Apply(stored).Pix); got != want {
			t.Errorf("orientation %d gives %s, want %s", o, got, want)
		}
		if got := OrientationOf(o.steps()); got != o {
			t.Errorf("the steps of %d make %d", o, got)
		}
	}
}

func TestJPEGIsShownByItsEXIFAndResolution(t *testing.T) {
	var plain bytes.Buffer
	must(0, jpeg.Encode(&plain, corner(200, 100), nil))
	jfif := "\xff\xe0\x00\x10JFIF\x00\x01\x01\x01\x00\xc8\x00\x64\x00\x00"
	exif := "\xff\xe1\x00\x22Exif\x00\x00MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00"
	got := must(firstPage(slices.Concat(plain.Bytes()[:2], []byte(jfif+exif), plain.Bytes()[2:]), limit.Limits{}))
	if got.Pixels.Rect.Size() != image.Pt(100, 200) || got.Width != 72 || got.Height != 72 {
		t.Errorf("got %v pixels and %v by %v points", got.Pixels.Rect, got.Width, got.Height)
	}
	if got.Pixels.GrayAt(90, 10).Y > 20 || got.Pixels.GrayAt(10, 10).Y < 235 {
		t.Error("the block is not at the top right")
	}
	if size := got.At(300).Rect.Size(); size != image.Pt(200, 200) {
		t.Errorf("with square pixels it is %v", size)
	}
}

func TestTransparentPNGLiesOnWhite(t *testing.T) {
	img := image.NewNRGBA(image.Rect(0, 0, 2, 1))
	img.Set(1, 0, color.Black)
	var data bytes.Buffer
	must(0, png.Encode(&data, img))
	if got := must(firstPage(data.Bytes(), limit.Limits{})).Pixels.Pix; !bytes.Equal(got, []byte{255, 0}) {
		t.Errorf("got %v", got)
	}
}

func TestEveryPageOfATIFF(t *testing.T) {
	file := must(OpenImages(threePages(), limit.Limits{}, func() {}))
	if got := must(file.Page(2)).Pixels; file.Count() != 3 || !bytes.Equal(got.Pix, corner(6, 10).Pix) {
		t.Errorf("%d pages, the second %v", file.Count(), got)
	}
}

// faxPattern is what libtiff coded in testdata, at 204 by 98 dpi: short runs, long runs, and curves.
func faxPattern() []byte {
	const w, h = 2700, 150
	pixels := bytes.Repeat([]byte{255}, w*h)
	for i := range pixels {
		x, y := i%w, i/w
		if y > 0 && y < 64 && x < 200 && x/y%2 == 1 || y >= 64 && y < 105 && (x < (y-63)*64) == (y%2 == 0) || y >= 105 && x < 90 && (x*x+y*y*3)/97%3 == 0 {
			pixels[i] = 0
		}
	}
	return pixels
}

func TestEveryFaxCoding(t *testing.T) {
	for _, coding := range []string{"huffman", "1d", "2d", "g4"} {
		data := must(os.ReadFile("testdata/fax-" + coding + ".tif"))
		got := must(firstPage(data, limit.Limits{}))
		if !bytes.Equal(got.Pixels.Pix, faxPattern()) || got.Damaged || got.Width != 2700*72/204.0 || got.Height != 150*72/98.0 {
			t.Errorf("%s: wrong pixels, or damaged (%v), or not %v by %v points", coding, got.Damaged, got.Width, got.Height)
		}
		copy(data[200:], "\x01\x00\x80\x01")
		got = must(firstPage(data, limit.Limits{}))
		if !got.Damaged {
			t.Errorf("%s: noise on the line goes unnoticed", coding)
		}
		if lateRows := faxPattern()[135*2700 : 145*2700]; strings.HasSuffix(coding, "d") && !bytes.Contains(got.Pixels.Pix, lateRows) {
			t.Errorf("%s: the rows after the noise are lost", coding)
		}
	}
}

func TestDamagedJPEG(t *testing.T) {
	var out bytes.Buffer
	must(0, jpeg.Encode(&out, &image.Gray{Pix: faxPattern(), Stride: 2700, Rect: image.Rect(0, 0, 100, 150)}, nil))
	whole := out.Bytes()
	body, end := whole[:len(whole)-2], whole[len(whole)-2:]
	for name, c := range map[string]struct {
		data    []byte
		damaged bool
	}{
		"whole":          {whole, false},
		"no end marker":  {body, false},
		"padded":         {slices.Concat(body, make([]byte, 100), end), false},
		"a little spare": {slices.Concat(body, []byte("\x28\xa2\x8a"), end), true},
		"cut":            {whole[:len(whole)/2], true},
		"part lost":      {slices.Concat(whole[:2000], whole[3000:]), true},
		"part repeated":  {slices.Concat(whole[:3000], whole[2000:]), true},
	} {
		if got, err := firstPage(c.data, limit.Limits{}); err != nil || got.Damaged != c.damaged {
			t.Errorf("%s: damaged is %v, with %v", name, got.Damaged, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	looped := threePages()
	last := must(tiffPages(looped, limit.Limits{}, func() {}))[2]
	binary.LittleEndian.PutUint32(looped[last.offset+2+len(last.entries):], uint32(last.offset))
	var large bytes.Buffer
	must(0, png.Encode(&large, corner(1500, 1000)))
	for name, c := range map[string]struct {
		data   []byte
		limits limit.Limits
		kind   fault.Kind
		says   string
	}{
		"looping TIFF":    {looped, limit.Limits{}, fault.Damaged, "after 3 pages"},
		"cut TIFF":        {threePages()[:last.offset], limit.Limits{}, fault.Damaged, "cut short"},
		"cut PNG":         {large.Bytes()[:large.Len()/2], limit.Limits{}, fault.Damaged, "PNG"},
		"too many pages":  {threePages(), limit.Limits{Pages: 2}, fault.OverLimit, "--max-pages"},
		"too many pixels": {large.Bytes(), limit.Limits{Megapixels: 1}, fault.OverLimit, "--max-megapixels"},
	} {
		if _, err := firstPage(c.data, c.limits); fault.KindOf(err) != c.kind || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestRepairMendsALength(t *testing.T) {
	data := pdftest.File{Content: "0 150 150 150 re f"}.Bytes()
	data = regexp.MustCompile(`/Length \d\d`).ReplaceAll(data, []byte("/Length  3"))
	damaged := must(OpenPDF(data, nil, limit.Limits{}))
	defer damaged.Close()
	mended := must(OpenPDF(must(damaged.Repaired()), nil, limit.Limits{}))
	defer mended.Close()
	if got := must(mended.Render(1, 144)); !bytes.Equal(got.Pixels.Pix, corner(600, 600).Pix) || got.Width != 300 {
		t.Errorf("got %v", got)
	}
	if _, err := OpenPDF(data[:30], nil, limit.Limits{}); fault.KindOf(err) != fault.Damaged {
		t.Errorf("a stump gives %v", err)
	}
}

func TestAnImageThatDoesNotDecodeIsNoticed(t *testing.T) {
	for filter, lost := range map[string]bool{"": false, "/Filter/JBIG2Decode": true} {
		doc := must(OpenPDF(pdftest.File{Content: "99 0 0 99 0 0 cm /I Do", Resources: "/XObject<</I 10 0 R>>", Objects: map[int]string{
			10: pdftest.Stream("/Subtype/Image/Width 8/Height 2/ImageMask true"+filter, "\x00\x00\x00\x00\x26\x00\x01\x00\x00\x00\x09broken"),
		}}.Bytes(), nil, limit.Limits{}))
		if got := doc.LosesImage(1); got != lost {
			t.Errorf("with %q: got %v", filter, got)
		}
		doc.Close()
	}
}

func FuzzDirectories(f *testing.F) {
	f.Add(threePages())
	for _, coding := range []string{"2d", "g4"} {
		f.Add(must(os.ReadFile("testdata/fax-" + coding + ".tif")))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		pngLayout(append([]byte(pngMagic), data...))
		jpegLayout(append([]byte(jpegMagic), data...))
		if tiffOrder(data) == nil {
			return
		}
		pages, err := tiffPages(data, limit.Limits{Pages: 50}, func() {})
		if (err == nil) != (len(pages) > 0) || err != nil && fault.KindOf(err) == "" {
			t.Fatalf("%d pages and %v", len(pages), err)
		}
		for _, dir := range pages {
			if _, err := tiffPicture(dir, limit.Limits{Megapixels: 1}); err != nil && fault.KindOf(err) == "" {
				t.Fatalf("unclear error: %v", err)
			}
		}
	})
}
