package raster

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"

	"github.com/crossfoot/crossfoot/internal/source/bitmap"
	"github.com/crossfoot/crossfoot/internal/source/filetype"
	"github.com/crossfoot/crossfoot/internal/source/limit"
)

// jpeg2000Size reads the SIZ segment that a code stream begins with. plain is true of 8-bit grey or RGB.
func jpeg2000Size(data []byte) (size image.Point, plain bool) {
	const width, height, left, top, components, depth = 4, 8, 12, 16, 37, 38
	_, siz, _ := bytes.Cut(data, []byte("\xff\x4f\xff\x51"))
	if len(siz) <= depth {
		return size, false
	}
	at := func(offset int) int { return int(binary.BigEndian.Uint32(siz[offset:])) }
	return image.Pt(at(width)-at(left), at(height)-at(top)), siz[components]%2 == 1 && siz[depth] == 8-1
}

// drawJPEG2000 makes the picture a PDF page for PDFium, since Leptonica takes only plain ones.
func drawJPEG2000(data []byte, size image.Point, limits limit.Limits) (bitmap.Bitmap, error) {
	broken := undecodable(filetype.JPEG2000, errors.New("nothing comes out"))
	if size.X < 1 || size.Y < 1 {
		return bitmap.Bitmap{}, broken
	}
	if err := limits.CheckPixels(size.X, size.Y); err != nil {
		return bitmap.Bitmap{}, err
	}
	// PDFium finds the objects without cross-references.
	doc, err := OpenPDF(fmt.Appendf(nil, `%%PDF-1.7
1 0 obj <</Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Count 1/Kids[3 0 R]>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 1 1]/Resources<</XObject<</I 5 0 R>>>>/Contents 4 0 R>> endobj
4 0 obj <</Length 5>> stream
/I Do
endstream endobj
5 0 obj <</Subtype/Image/Filter/JPXDecode/SMaskInData 1/Width %d/Height %d/Length %d>> stream
%s
endstream endobj
trailer <</Root 1 0 R>>`, size.X, size.Y, len(data), data), nil, limits)
	if err != nil {
		return bitmap.Bitmap{}, err
	}
	defer doc.Close()
	picture, err := doc.Render(Page{Number: 1, Width: float64(size.X), Height: float64(size.Y), InColour: true}, pointsPerInch)
	// PDFium says nothing of what it cannot decode, and leaves out the alpha of a grey picture.
	if err == nil && !hasContrast(picture.Pixels, 1) {
		err = broken
	}
	return picture.Bitmap, err
}
