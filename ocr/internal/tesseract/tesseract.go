// Package tesseract reads single lines with pooled gosseract clients, and owns
// that library's oddities.
package tesseract

import (
	"encoding/binary"
	"fmt"
	"image"
	"runtime"
	"strings"
	"sync"

	"github.com/otiai10/gosseract/v2"
)

/*
#cgo LDFLAGS: -ldl
#define _GNU_SOURCE
#include <dlfcn.h>

// OpenMP nearly triples the cost of a line, and can be turned off only thread by thread.
static void no_openmp(void) {
	void (*set_levels)(int) = dlsym(RTLD_DEFAULT, "omp_set_max_active_levels");
	if (set_levels) set_levels(0);
}
*/
import "C"

// maxWidth is the widest line in pixels. Tesseract counts in 16 bits.
const maxWidth = 30000

// Word is a word and where it lies from left to right.
type Word struct {
	Text   string
	X0, X1 int
	// Confidence runs from 0 to 1, and is no probability.
	Confidence float64
}

// Mode says how Tesseract takes a picture.
type Mode string

// Raw scales the whole picture to the network's height. Line first finds the type in it.
const (
	Raw  Mode = "13"
	Line Mode = "7"
)

var pool = struct {
	sync.Mutex
	idle map[string][]*gosseract.Client
}{idle: map[string][]*gosseract.Client{}}

// starting keeps clients from starting side by side, which loses stderr for good.
var starting sync.Mutex

// Read reads one line of dark type on white, in languages such as "eng+deu".
func Read(line *image.Gray, lang string, mode Mode) ([]Word, error) {
	if line.Rect.Empty() || max(line.Rect.Dx(), line.Rect.Dy()) > maxWidth {
		return nil, nil
	}
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	C.no_openmp()
	client, err := take(lang)
	if err != nil {
		return nil, err
	}
	defer give(lang, client)
	return recognise(client, line, mode)
}

func take(lang string) (*gosseract.Client, error) {
	pool.Lock()
	if idle := pool.idle[lang]; len(idle) > 0 {
		defer pool.Unlock()
		pool.idle[lang] = idle[:len(idle)-1]
		return idle[len(idle)-1], nil
	}
	pool.Unlock()
	return start(lang)
}

func give(lang string, client *gosseract.Client) {
	pool.Lock()
	defer pool.Unlock()
	pool.idle[lang] = append(pool.idle[lang], client)
}

func start(lang string) (*gosseract.Client, error) {
	starting.Lock()
	defer starting.Unlock()
	client := gosseract.NewClient()
	client.Languages = strings.Split(lang, "+")
	client.Variables["tessedit_do_invert"] = "0"
	client.Variables[gosseract.DEBUG_FILE] = "/dev/null"
	// A client starts on its first picture.
	if _, err := recognise(client, image.NewGray(image.Rect(0, 0, 8, 8)), Line); err != nil {
		client.Close()
		return nil, err
	}
	return client, nil
}

func recognise(client *gosseract.Client, line *image.Gray, mode Mode) ([]Word, error) {
	// SetPageSegMode is lost when a client starts; the variable is not.
	if err := client.SetVariable("tessedit_pageseg_mode", string(mode)); err != nil {
		return nil, err
	}
	if err := client.SetImageFromBytes(asTIFF(line)); err != nil {
		return nil, err
	}
	boxes, err := client.GetBoundingBoxes(gosseract.RIL_WORD)
	if err != nil {
		return nil, fmt.Errorf("running Tesseract: %w", err)
	}
	var words []Word
	for _, b := range boxes {
		if text := strings.TrimSpace(b.Word); text != "" {
			words = append(words, Word{text, b.Box.Min.X, b.Box.Max.X, b.Confidence / 100})
		}
	}
	return words, nil
}

// asTIFF wraps the pixels unpacked, which is the format that loads fastest.
func asTIFF(img *image.Gray) []byte {
	const long, rational, fields = 4, 5, 10
	const resolutionAt = 8 + 2 + 12*fields + 4
	w, h := uint32(img.Rect.Dx()), uint32(img.Rect.Dy())
	order := binary.LittleEndian
	out := order.AppendUint16(append(make([]byte, 0, resolutionAt+8+w*h), "II*\x00\x08\x00\x00\x00"...), fields)
	for _, field := range [fields][3]uint32{
		{256, long, w}, {257, long, h}, {258, long, 8}, {259, long, 1}, {262, long, 1},
		{273, long, resolutionAt + 8}, {278, long, h}, {279, long, w * h}, {282, rational, resolutionAt}, {283, rational, resolutionAt},
	} {
		out = order.AppendUint16(order.AppendUint16(out, uint16(field[0])), uint16(field[1]))
		out = order.AppendUint32(order.AppendUint32(out, 1), field[2])
	}
	out = order.AppendUint32(order.AppendUint32(order.AppendUint32(out, 0), 300), 1)
	for y := range int(h) {
		out = append(out, img.Pix[y*img.Stride:][:w]...)
	}
	return out
}
