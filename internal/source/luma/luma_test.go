package luma

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"math/rand/v2"
	"os"
	"testing"
)

const mostPixels = 1 << 20

// encoded is a picture that is plain on the left and speckled on the right.
func encoded(t testing.TB, picture draw.Image, quality int) []byte {
	t.Helper()
	random, size := rand.New(rand.NewPCG(1, 2)), picture.Bounds().Size()
	draw.Draw(picture, picture.Bounds(), image.NewUniform(color.RGBA{200, 180, 40, 255}), image.Point{}, draw.Src)
	for range size.X * size.Y / 4 {
		picture.Set(size.X/2+random.IntN(size.X), random.IntN(size.Y), color.RGBA{uint8(random.Int()), uint8(random.Int()), uint8(random.Int()), 255})
	}
	var data bytes.Buffer
	if err := jpeg.Encode(&data, picture, &jpeg.Options{Quality: quality}); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func stored(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestTheLightnessIsThatOfImageJPEG(t *testing.T) {
	for name, data := range map[string][]byte{
		"grey":     encoded(t, image.NewGray(image.Rect(0, 0, 67, 21)), 100),
		"colour":   encoded(t, image.NewRGBA(image.Rect(0, 0, 75, 41)), 90),
		"coarse":   encoded(t, image.NewRGBA(image.Rect(0, 0, 64, 64)), 10),
		"restarts": stored(t, "restarts.jpg"),
	} {
		want, err := jpeg.Decode(bytes.NewReader(data))
		if colour, ok := want.(*image.YCbCr); ok {
			want = &image.Gray{Pix: colour.Y, Stride: colour.YStride, Rect: colour.Rect}
		}
		got, ok := Decode(data, mostPixels)
		if err != nil || !ok || got.Rect != want.Bounds() {
			t.Fatalf("%s: got %v and %v", name, ok, err)
		}
		for i := range got.Rect.Dx() * got.Rect.Dy() {
			x, y := i%got.Rect.Dx(), i/got.Rect.Dx()
			if a, b := got.GrayAt(x, y).Y, want.(*image.Gray).GrayAt(x, y).Y; max(a, b)-min(a, b) > 1 {
				t.Fatalf("%s: got %d at %d, %d; want %d", name, a, x, y, b)
			}
		}
	}
}

func TestOtherFilesAreDeclined(t *testing.T) {
	whole := encoded(t, image.NewRGBA(image.Rect(0, 0, 75, 41)), 90)
	for name, data := range map[string][]byte{
		"progressive": stored(t, "progressive.jpg"),
		"RGB":         stored(t, "rgb.jpg"),
		"cut short":   whole[:len(whole)-40],
		"large":       encoded(t, image.NewGray(image.Rect(0, 0, 1024, 1025)), 1),
	} {
		if _, ok := Decode(data, mostPixels); ok {
			t.Errorf("%s is taken", name)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(stored(f, "restarts.jpg"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if got, ok := Decode(data, mostPixels); ok && (got.Rect.Empty() || len(got.Pix) < got.Stride*got.Rect.Dy()) {
			t.Fatalf("%d pixels for %v", len(got.Pix), got.Rect)
		}
	})
}
