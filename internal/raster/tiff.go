package raster

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"math/bits"
	"slices"

	"github.com/hhrutter/tiff"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/limit"
)

const (
	compressionGroup3 = 3
	t4TwoDimensional  = 1
)

func tiffPicture(dir directory, limits limit.Limits) (Picture, error) {
	w, h := dir.number(tagWidth, 0), dir.number(tagHeight, 0)
	if w == 0 || h == 0 {
		return Picture{}, undecodable("TIFF", errors.New("it has no size"))
	}
	if err := checkPixels(w, h, limits); err != nil {
		return Picture{}, err
	}
	img, err := tiff.DecodeAt(bytes.NewReader(dir.file), int64(dir.offset))
	if err == nil {
		return dir.layout().show(img), nil
	}
	if dir.number(tagCompression, 1) == compressionGroup3 {
		// Go reads neither two-dimensional coding nor a fax with line noise.
		fax, err := decodeFax(dir, w, h, limits)
		if err != nil {
			return Picture{}, err
		}
		picture := dir.layout().show(fax)
		picture.Damaged = dir.number(tagT4Options, 0)&t4TwoDimensional == 0
		return picture, nil
	}
	if _, ok := errors.AsType[tiff.UnsupportedError](err); ok {
		return Picture{}, fault.New(fault.Unsupported, "this kind of TIFF cannot be read (%v); save it with LZW compression, or as PNG", err)
	}
	return Picture{}, undecodable("TIFF", err)
}

// decodeFax has PDFium draw the strips as the images of a page, a point a pixel.
func decodeFax(dir directory, w, h int, limits limit.Limits) (*image.Gray, error) {
	wrapped, err := faxAsPDF(dir, w, h)
	if err != nil {
		return nil, undecodable("TIFF", err)
	}
	doc, err := OpenPDF(wrapped, nil, limits)
	if err != nil {
		return nil, err
	}
	defer doc.Close()
	picture, err := doc.Render(1, pointsPerInch)
	return picture.Pixels, err
}

func faxAsPDF(dir directory, w, h int) ([]byte, error) {
	const lowBitFirst, blackIsZero = 2, 1
	offsets, lengths := dir.numbers(tagStripOffsets), dir.numbers(tagStripLengths)
	rows := min(dir.number(tagRowsPerStrip, h), h)
	if rows == 0 || len(offsets) != (h+rows-1)/rows || len(lengths) != len(offsets) {
		return nil, errors.New("its strips do not make up the page")
	}
	var names, content bytes.Buffer
	var images []string
	total := 0
	for i, offset := range offsets {
		if total += lengths[i]; offset+lengths[i] > len(dir.file) || total > len(dir.file) {
			return nil, errors.New("it is cut short")
		}
		strip := slices.Clone(dir.file[offset : offset+lengths[i]])
		if dir.number(tagFillOrder, 1) == lowBitFirst {
			for j, b := range strip {
				strip[j] = bits.Reverse8(b)
			}
		}
		height := min(rows, h-i*rows)
		images = append(images, pdfStream(fmt.Sprintf(
			"/Subtype/Image/Width %d/Height %d/ColorSpace/DeviceGray/BitsPerComponent 1/Filter/CCITTFaxDecode"+
				"/DecodeParms<</K %d/Columns %[1]d/Rows %[2]d/EndOfLine true/BlackIs1 %[4]t>>",
			w, height, dir.number(tagT4Options, 0)&t4TwoDimensional, dir.number(tagPhotometric, 0) == blackIsZero), strip))
		fmt.Fprintf(&names, "/S%d %d 0 R", i, i+5)
		fmt.Fprintf(&content, "q %d 0 0 %d 0 %d cm /S%d Do Q\n", w, height, h-i*rows-height, i)
	}
	return pdfFile(append([]string{
		"<</Type/Catalog/Pages 2 0 R>>",
		"<</Type/Pages/Count 1/Kids[3 0 R]>>",
		fmt.Sprintf("<</Type/Page/Parent 2 0 R/MediaBox[0 0 %d %d]/Contents 4 0 R/Resources<</XObject<<%s>>>>>>", w, h, &names),
		pdfStream("", content.Bytes()),
	}, images...)), nil
}

func pdfStream(entries string, data []byte) string {
	return fmt.Sprintf("<<%s/Length %d>>\nstream\n%s\nendstream", entries, len(data), data)
}

func pdfFile(objects []string) []byte {
	out := []byte("%PDF-1.4\n")
	xref := fmt.Appendf(nil, "xref\n0 %d\n0000000000 65535 f \n", len(objects)+1)
	for i, object := range objects {
		xref = fmt.Appendf(xref, "%010d 00000 n \n", len(out))
		out = fmt.Appendf(out, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Appendf(out, "%strailer\n<</Root 1 0 R/Size %d>>\nstartxref\n%d\n%%%%EOF\n", xref, len(objects)+1, len(out))
}
