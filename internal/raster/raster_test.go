package raster

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/hhrutter/tiff"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/limit"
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
	file, err := OpenImages(data, limits)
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
	file := must(OpenImages(threePages(), limit.Limits{}))
	if got := must(file.Page(2)).Pixels; file.Count() != 3 || !bytes.Equal(got.Pix, corner(6, 10).Pix) {
		t.Errorf("%d pages, the second %v", file.Count(), got)
	}
}

// The file is corner(64, 40) at 204 by 98 dpi, in strips of 16 rows, made with
// tiffcp -c g3:2d:fill -f lsb2msb -r 16.
func TestTwoDimensionalFax(t *testing.T) {
	got := must(firstPage(must(os.ReadFile("testdata/fax-2d.tif")), limit.Limits{}))
	if !bytes.Equal(got.Pixels.Pix, corner(64, 40).Pix) || got.Damaged {
		t.Errorf("got %v", got)
	}
	if got.Width != 64*72/204.0 || got.Height != 40*72/98.0 {
		t.Errorf("got %v by %v points", got.Width, got.Height)
	}
}

func TestRefusals(t *testing.T) {
	looped := threePages()
	last := must(tiffPages(looped, limit.Limits{}))[2]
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
	const content = "0 10 20 10 re f"
	data := pdfFile([]string{
		"<</Type/Catalog/Pages 2 0 R>>", "<</Type/Pages/Count 1/Kids[3 0 R]>>",
		"<</Type/Page/Parent 2 0 R/MediaBox[0 0 40 20]/Contents 4 0 R>>",
		"<</Length 3>>\nstream\n" + content + "\nendstream",
	})
	damaged := must(OpenPDF(data, nil, limit.Limits{}))
	defer damaged.Close()
	mended := must(OpenPDF(must(damaged.Repaired()), nil, limit.Limits{}))
	defer mended.Close()
	if got := must(mended.Render(1, 144)); !bytes.Equal(got.Pixels.Pix, corner(80, 40).Pix) || got.Width != 40 {
		t.Errorf("got %v", got)
	}
	if _, err := OpenPDF(data[:30], nil, limit.Limits{}); fault.KindOf(err) != fault.Damaged {
		t.Errorf("a stump gives %v", err)
	}
}

func FuzzDirectories(f *testing.F) {
	f.Add(threePages())
	f.Add(must(os.ReadFile("testdata/fax-2d.tif")))
	f.Fuzz(func(t *testing.T, data []byte) {
		pngLayout(append([]byte(pngMagic), data...))
		jpegLayout(append([]byte(jpegMagic), data...))
		if tiffOrder(data) == nil {
			return
		}
		pages, err := tiffPages(data, limit.Limits{Pages: 50})
		if (err == nil) != (len(pages) > 0) || err != nil && fault.KindOf(err) == "" {
			t.Fatalf("%d pages and %v", len(pages), err)
		}
		for _, dir := range pages {
			dir.layout()
			if w, h := dir.number(tagWidth, 0), dir.number(tagHeight, 0); w > 0 && h > 0 {
				_, _ = faxAsPDF(dir, w, h)
			}
		}
	})
}
