package raster

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/source/bitmap"
	"github.com/crossfoot/crossfoot/internal/source/filetype"
	"github.com/crossfoot/crossfoot/internal/source/limit"
	"github.com/crossfoot/crossfoot/internal/source/pdf/pdftest"
	"github.com/crossfoot/crossfoot/page"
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

func open(t testing.TB, data []byte, limits limit.Limits) (*Images, error) {
	path := filepath.Join(t.TempDir(), "picture")
	must(0, os.WriteFile(path, data, 0o600))
	format, err := filetype.Of(data)
	if err != nil {
		return nil, err
	}
	return OpenImages(path, format, limits)
}

func firstPage(t testing.TB, data []byte, limits limit.Limits) (Picture, error) {
	file, err := open(t, data, limits)
	if err != nil {
		return Picture{}, err
	}
	return file.Page(1)
}

// chained is a TIFF of black pages, each one pixel wider than the last, with the given NewSubfileTypes.
// It ends with the offset of the next directory.
func chained(kinds ...uint32) []byte {
	const header = 8 + 16
	data := append([]byte("II*\x00\x18\x00\x00\x00"), make([]byte, header-8)...)
	for i, kind := range kinds {
		tags := [][2]uint32{{254, kind}, {256, uint32(i + 1)}, {257, 1}, {258, 8}, {262, 1}, {273, 8}, {279, uint32(i + 1)}}
		data = binary.LittleEndian.AppendUint16(data, uint16(len(tags)))
		for _, tag := range tags {
			data = must(binary.Append(data, binary.LittleEndian, []uint32{tag[0] | 4<<16, 1, tag[1]}))
		}
		data = binary.LittleEndian.AppendUint32(data, uint32((len(data)+4)*count(i+1 < len(kinds))))
	}
	return data
}

func TestOrientations(t *testing.T) {
	stored := bitmap.FromSamples([]byte("abcdef"), 3, 2, 1)
	for o, want := range map[Orientation]string{
		1: "abcdef", 2: "cbafed", 3: "fedcba", 4: "defabc", 5: "adbecf", 6: "daebfc", 7: "fcebda", 8: "cfbead",
	} {
		if got := string(o.Apply(stored).Pixels.Pix); got != want {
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
	got := must(firstPage(t, slices.Concat(plain.Bytes()[:2], []byte(jfif+exif), plain.Bytes()[2:]), limit.Limits{}))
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
	if got := must(firstPage(t, data.Bytes(), limit.Limits{})).Pixels.Pix; !bytes.Equal(got, []byte{255, 0}) {
		t.Errorf("got %v", got)
	}
}

func TestAGIFOfSeveralFramesIsRefused(t *testing.T) {
	frame := image.NewPaletted(image.Rect(0, 0, 40, 30), color.Palette{color.White, color.Black})
	for _, delay := range []int{0, 50} {
		for frames := 1; frames <= 2; frames++ {
			var data bytes.Buffer
			must(0, gif.EncodeAll(&data, &gif.GIF{Image: slices.Repeat([]*image.Paletted{frame}, frames), Delay: slices.Repeat([]int{delay}, frames)}))
			_, err := firstPage(t, data.Bytes(), limit.Limits{})
			if frames == 1 && err != nil || frames > 1 && (err == nil || !strings.Contains(err.Error(), "several frames")) {
				t.Errorf("%d frames with a delay of %d: got %v", frames, delay, err)
			}
		}
	}
}

func TestAnAnimatedPNGOrWebPIsRefused(t *testing.T) {
	const afterHeader = 33
	var still bytes.Buffer
	must(0, png.Encode(&still, corner(40, 30)))
	control := []byte("acTL\x00\x00\x00\x02\x00\x00\x00\x00")
	control = binary.BigEndian.AppendUint32(control, crc32.ChecksumIEEE(control))
	for name, data := range map[string][]byte{
		"PNG":  slices.Concat(still.Bytes()[:afterHeader], []byte{0, 0, 0, 8}, control, still.Bytes()[afterHeader:]),
		"WebP": []byte("RIFF\x16\x00\x00\x00WEBPVP8X\x0a\x00\x00\x00\x02\x00\x00\x00\x27\x00\x00\x1d\x00\x00"),
	} {
		if _, err := firstPage(t, data, limit.Limits{}); err == nil || !strings.Contains(err.Error(), "several frames") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestThePagesOfATIFF(t *testing.T) {
	const page, preview, mask = 2, 1, 4
	for name, c := range map[string]struct {
		kinds  []uint32
		widths []int
	}{
		"three pages":      {[]uint32{page, page, 0}, []int{1, 2, 3}},
		"a preview first":  {[]uint32{preview, 0, mask, 0}, []int{2, 4}},
		"all called small": {[]uint32{preview, preview}, []int{1, 2}},
	} {
		file := must(open(t, chained(c.kinds...), limit.Limits{}))
		var widths []int
		for i := range file.Count() {
			widths = append(widths, must(file.Page(i+1)).Pixels.Rect.Dx())
		}
		if !slices.Equal(widths, c.widths) {
			t.Errorf("%s: got %v", name, widths)
		}
	}
}

// Each file is 64 by 48, black in its top left quarter and white or transparent in its
// top right. Those called red are so in the lower half.
func TestEveryFormatShowsTheSame(t *testing.T) {
	for _, path := range must(filepath.Glob("testdata/corner-*")) {
		got, err := firstPage(t, must(os.ReadFile(path)), limit.Limits{})
		if err != nil || got.Damaged || got.Pixels.Rect.Size() != image.Pt(64, 48) || got.Pixels.GrayAt(9, 9).Y > 40 || got.Pixels.GrayAt(50, 9).Y < 235 {
			t.Errorf("%s: wrong pixels, or damaged (%v), or %v", path, got.Damaged, err)
		} else if red := strings.Contains(path, "red"); red != (got.Colour != nil) || red && (got.Colour.RGBAAt(9, 40).R < 200 || got.Colour.RGBAAt(9, 40).B > 60) {
			t.Errorf("%s: the colours are wrong", path)
		}
	}
}

func TestAJPEGThatStatesItsHeightAtTheEnd(t *testing.T) {
	var out bytes.Buffer
	must(0, jpeg.Encode(&out, corner(64, 48), nil))
	for _, stated := range []string{"\x00\x00", "\xff\xff"} {
		data := bytes.Replace(out.Bytes(), []byte("\x08\x00\x30\x00\x40"), []byte("\x08"+stated+"\x00\x40"), 1)
		got, err := JPEG(append(data[:len(data)-2], "\xff\xdc\x00\x04\x00\x30\xff\xd9"...), limit.Limits{})
		if err != nil || got.Damaged || got.Pixels.Rect.Dy() != 48 {
			t.Errorf("%q: got %v, %v", stated, got.Damaged, err)
		}
	}
}

func TestAPageIsDrawnWithItsFieldsAndColours(t *testing.T) {
	doc := must(OpenPDF(pdftest.File{
		Content: "1 0 0 rg 0 0 300 100 re f", Page: "/Annots[10 0 R]",
		Catalog: "/AcroForm<</Fields[10 0 R]/NeedAppearances true/DR<</Font<</F 5 0 R>>>>>>",
		Objects: map[int]string{10: "<</Subtype/Widget/FT/Tx/T(a)/V(888)/DA(/F 30 Tf 0 g)/Rect[20 200 120 240]/F 4>>"},
	}.Bytes(), nil, limit.Limits{}))
	defer doc.Close()
	for _, inColour := range []bool{false, true} {
		got := must(doc.Render(Page{Number: 1, Width: 300, Height: 300, InColour: inColour, Fields: true}, 72))
		if got.IsFlat(page.Box{X0: 22, Top: 62, X1: 118, Bottom: 98}) || inColour && got.Colour.RGBAAt(9, 250) != (color.RGBA{R: 255, A: 255}) {
			t.Errorf("with colour %v: the field is blank, or the foot not red", inColour)
		}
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
		got := must(firstPage(t, data, limit.Limits{}))
		if !bytes.Equal(got.Pixels.Pix, faxPattern()) || got.Damaged || got.Width != 2700*72/204.0 || got.Height != 150*72/98.0 {
			t.Errorf("%s: wrong pixels, or damaged (%v), or not %v by %v points", coding, got.Damaged, got.Width, got.Height)
		}
		copy(data[200:], "\x01\x00\x80\x01")
		got = must(firstPage(t, data, limit.Limits{}))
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
		if got, err := firstPage(t, c.data, limit.Limits{}); err != nil || got.Damaged != c.damaged {
			t.Errorf("%s: damaged is %v, with %v", name, got.Damaged, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	looped := chained(0, 0, 0)
	looped[len(looped)-4] = looped[4] + 90
	var large bytes.Buffer
	must(0, png.Encode(&large, corner(1500, 1000)))
	for name, c := range map[string]struct {
		data   []byte
		limits limit.Limits
		kind   fault.Kind
		says   string
	}{
		"looping TIFF":    {looped, limit.Limits{}, fault.Damaged, "after 3 pages"},
		"cut TIFF":        {looped[:len(looped)-60], limit.Limits{}, fault.Damaged, "cut short"},
		"cut PNG":         {large.Bytes()[:large.Len()/2], limit.Limits{}, fault.Damaged, "PNG"},
		"too many pages":  {chained(0, 0, 0), limit.Limits{Pages: 2}, fault.OverLimit, "--max-pages"},
		"too many pixels": {large.Bytes(), limit.Limits{Megapixels: 1}, fault.OverLimit, "--max-megapixels"},
	} {
		if _, err := firstPage(t, c.data, c.limits); fault.KindOf(err) != c.kind || !strings.Contains(err.Error(), c.says) {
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
	if got := must(mended.Render(must(mended.Measure(1)), 144)); !bytes.Equal(got.Pixels.Pix, corner(600, 600).Pix) || got.Width != 300 {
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

func FuzzPictures(f *testing.F) {
	f.Add(chained(0, 1, 0))
	for _, path := range must(filepath.Glob("testdata/*")) {
		f.Add(must(os.ReadFile(path)))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		exifLayout(data)
		if format, _ := filetype.Of(data); format == filetype.PDF {
			return
		}
		if _, err := firstPage(t, data, limit.Limits{Pages: 50, Megapixels: 1}); err != nil && fault.KindOf(err) == "" {
			t.Fatalf("unclear error: %v", err)
		}
	})
}
