// Package filetype knows a readable file by its first bytes, whatever its name. It is pure Go.
package filetype

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/fault"
)

// Type names a format that can be read.
type Type string

// The formats. HEIF includes a phone's HEIC, and AVIF.
const (
	PDF      Type = "PDF"
	TIFF     Type = "TIFF"
	JPEG     Type = "JPEG"
	PNG      Type = "PNG"
	HEIF     Type = "HEIF"
	WebP     Type = "WebP"
	JPEG2000 Type = "JPEG 2000"
	GIF      Type = "GIF"
	BMP      Type = "BMP"
)

// Reach is how much of a file [Of] looks at. Mail gateways and web servers put text before a PDF's header.
const Reach = 4096

// Of gives the type of a file that begins with head, or a fault that says what it is instead.
func Of(head []byte) (Type, error) {
	head = head[:min(len(head), Reach)]
	at := func(offset int, marks ...string) bool {
		return slices.ContainsFunc(marks, func(mark string) bool { return bytes.HasPrefix(head[min(offset, len(head)):], []byte(mark)) })
	}
	switch {
	case len(head) == 0:
		return "", fault.New(fault.Empty, "the file is empty; copy or download it again")
	case at(0, "II*\x00", "MM\x00*", "II+\x00", "MM\x00+"):
		return TIFF, nil
	case at(0, "\xff\xd8\xff"):
		return JPEG, nil
	case at(0, "\x89PNG\r\n\x1a\n"):
		return PNG, nil
	case at(4, "ftyp") && hasPictureBrand(head):
		return HEIF, nil
	case at(0, "RIFF") && at(8, "WEBP"):
		return WebP, nil
	case at(0, "\x00\x00\x00\x0cjP  \r\n\x87\n", "\xff\x4f\xff\x51"):
		return JPEG2000, nil
	case at(0, "GIF87a", "GIF89a"):
		return GIF, nil
	// A text may begin with "BM" too, but not go on with the short length of a header.
	case at(0, "BM") && at(15, "\x00\x00\x00"):
		return BMP, nil
	// An archive may hold a PDF uncompressed, and is more than that one.
	case bytes.Contains(head, []byte("%PDF-")) && !at(0, "PK\x03\x04") && !at(257, "ustar"):
		return PDF, nil
	}
	looks, _, _ := strings.Cut(http.DetectContentType(head), ";")
	return "", fault.New(fault.Unsupported, "it is no PDF, TIFF, JPEG, PNG, HEIC, WebP, JPEG 2000, GIF or BMP file (it looks like %s); convert it to one of those", looks)
}

// OfFile is [Of] for the file at path. An error that is no fault is one of reading.
func OfFile(path string) (Type, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	head := make([]byte, Reach)
	n, err := io.ReadFull(file, head)
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		return "", err
	}
	return Of(head[:n])
}

// hasPictureBrand tells a still picture from a film, which begins with the same box.
func hasPictureBrand(head []byte) bool {
	box := head[:min(int(binary.BigEndian.Uint32(head)), len(head))]
	for brand := range slices.Chunk(box, 4) {
		if slices.Contains([]string{"heic", "heix", "mif1", "avif"}, string(brand)) {
			return true
		}
	}
	return false
}
