package raster

import (
	"bufio"
	"encoding/binary"
	"errors"
	"image"
	"image/gif"
	"io"

	"github.com/crossfoot/crossfoot/internal/source/filetype"
)

// An animation is refused: its later frames may be pages, or only patches on the first.
var errFrames = errors.New("it has several frames, and only a TIFF or a PDF can hold pages")

// animated is true of a PNG or a WebP whose header announces frames.
func animated(format filetype.Type, data []byte) bool {
	switch format {
	case filetype.PNG:
		for kind, body := range pngChunks(data) {
			if kind == "acTL" {
				return len(body) >= 4 && binary.BigEndian.Uint32(body) > 1
			}
		}
	case filetype.WebP:
		const flags, animation = 20, 2
		return len(data) > flags && string(data[12:16]) == "VP8X" && data[flags]&animation != 0
	}
	return false
}

// decodeStillGIF looks for a second frame itself, since gif.DecodeAll holds them all in memory.
func decodeStillGIF(r io.Reader) (image.Image, error) {
	const extension, frame = 0x21, 0x2c
	// Decode takes from a buffered reader no more than the first frame.
	rest := bufio.NewReader(r)
	img, err := gif.Decode(rest)
	if err != nil {
		return nil, err
	}
	// The end of the file reads as a zero, which ends both loops.
	next := func() byte {
		b, _ := rest.ReadByte()
		return b
	}
	block := next()
	for ; block == extension; block = next() {
		next() // its label
		for size := next(); size > 0; size = next() {
			_, _ = rest.Discard(int(size))
		}
	}
	if block == frame {
		return nil, errFrames
	}
	return img, nil
}
