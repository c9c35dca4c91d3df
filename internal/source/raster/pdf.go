package raster

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"slices"
	"sync"
	"time"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/enums"
	pdfiumerrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/source/limit"
)

// PDF is a file open in an instance of PDFium of its own. Calls take turns.
// PDFium keeps what it has parsed, so close and reopen it on a long document.
type PDF struct {
	mu       sync.Mutex
	instance pdfium.Pdfium
	doc      references.FPDF_DOCUMENT
	limits   limit.Limits
}

// OpenPDF tries no password, then each of the given ones. PDFium reads data on
// demand, so it must stay as it is until Close.
func OpenPDF(data []byte, passwords []string, limits limit.Limits) (*PDF, error) {
	pool, err := engine()
	if err != nil {
		return nil, err
	}
	instance, err := pool.GetInstance(time.Minute)
	if err != nil {
		return nil, fmt.Errorf("start PDFium: %w", err)
	}
	refusal := fault.New(fault.Locked, "the PDF is locked; put its password in a file and give that with --password-file")
	for _, password := range append([]string{""}, passwords...) {
		opened, err := instance.OpenDocument(&requests.OpenDocument{
			FileReader: bytes.NewReader(data), FileReaderSize: int64(len(data)), Password: &password,
		})
		if err == nil {
			return &PDF{instance: instance, doc: opened.Document, limits: limits}, nil
		}
		if !errors.Is(err, pdfiumerrors.ErrPassword) {
			refusal = fault.New(fault.Damaged, "the PDF is damaged beyond repair, perhaps cut short; copy or download it again")
			break
		}
	}
	_ = instance.Close() // The refusal is what matters.
	return nil, refusal
}

// Close frees the instance and all its memory.
func (d *PDF) Close() {
	d.mu.Lock()
	defer d.mu.Unlock()
	_ = d.instance.Close() // Nothing was written.
}

// Repaired is the file as PDFium saves it anew, with right lengths and offsets.
// A locked file stays locked.
func (d *PDF) Repaired() ([]byte, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	var out bytes.Buffer
	_, err := d.instance.FPDF_SaveAsCopy(&requests.FPDF_SaveAsCopy{Document: d.doc, Flags: requests.SaveFlagNoIncremental, FileWriter: &out})
	if err != nil {
		return nil, fault.New(fault.Damaged, "the PDF is damaged beyond repair (%v); copy or download it again", err)
	}
	return out.Bytes(), nil
}

// Render draws a page, counted from 1, with its annotations.
func (d *PDF) Render(number int, dpi float64) (Picture, error) {
	return d.render(number, func(float64) float64 { return dpi })
}

// LosesImage is true of a page with an image that does not decode, which Render leaves
// out without a word. Images within forms are not tried.
func (d *PDF) LosesImage(number int) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	objects, err := d.instance.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: d.page(number)})
	for i := 0; err == nil && i < objects.Count; i++ {
		err = d.tryImage(number, i)
	}
	return err != nil
}

func (d *PDF) tryImage(number, index int) error {
	object, err := d.instance.FPDFPage_GetObject(&requests.FPDFPage_GetObject{Page: d.page(number), Index: index})
	if err != nil {
		return err
	}
	kind, err := d.instance.FPDFPageObj_GetType(&requests.FPDFPageObj_GetType{PageObject: object.PageObject})
	if err != nil || kind.Type != enums.FPDF_PAGEOBJ_IMAGE {
		return err
	}
	decoded, err := d.instance.FPDFImageObj_GetBitmap(&requests.FPDFImageObj_GetBitmap{ImageObject: object.PageObject})
	if err != nil {
		return err
	}
	_, err = d.instance.FPDFBitmap_Destroy(&requests.FPDFBitmap_Destroy{Bitmap: decoded.Bitmap})
	return err
}

// Preview is Render for people to look at: a sheet is drawn no larger than A2.
func (d *PDF) Preview(number int, dpi float64) (Picture, error) {
	return d.render(number, func(inches float64) float64 { return dpi * min(24/inches, 1) })
}

func (d *PDF) render(number int, dpiFor func(inches float64) float64) (Picture, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	target := d.page(number)
	size, err := d.instance.GetPageSize(&requests.GetPageSize{Page: target})
	if err != nil {
		return Picture{}, undrawable(err)
	}
	scale := dpiFor(max(size.Width, size.Height)/pointsPerInch) / pointsPerInch
	w, h := pixels(size.Width*scale), pixels(size.Height*scale)
	if err := d.limits.CheckPixels(w, h); err != nil {
		return Picture{}, err
	}
	gray, err := d.draw(target, w, h)
	if err != nil {
		return Picture{}, undrawable(err)
	}
	return Picture{Pixels: gray, Width: size.Width, Height: size.Height}, nil
}

// draw fills exactly w by h pixels, so that a scan at its own resolution is not
// resampled by a rounding of the page's size.
func (d *PDF) draw(target requests.Page, w, h int) (*image.Gray, error) {
	made, err := d.instance.FPDFBitmap_CreateEx(&requests.FPDFBitmap_CreateEx{
		Width: w, Height: h, Format: enums.FPDF_BITMAP_FORMAT_GRAY, Pointer: uint64(0),
	})
	if err != nil {
		return nil, err
	}
	bitmap := made.Bitmap
	defer func() { _, _ = d.instance.FPDFBitmap_Destroy(&requests.FPDFBitmap_Destroy{Bitmap: bitmap}) }()
	if _, err := d.instance.FPDFBitmap_FillRect(&requests.FPDFBitmap_FillRect{Bitmap: bitmap, Width: w, Height: h, Color: 0xffffffff}); err != nil {
		return nil, err
	}
	if _, err := d.instance.FPDF_RenderPageBitmap(&requests.FPDF_RenderPageBitmap{
		Bitmap: bitmap, Page: target, SizeX: w, SizeY: h, Flags: enums.FPDF_RENDER_FLAG_ANNOT,
	}); err != nil {
		return nil, err
	}
	buffer, err := d.instance.FPDFBitmap_GetBuffer(&requests.FPDFBitmap_GetBuffer{Bitmap: bitmap})
	if err != nil {
		return nil, err
	}
	if len(buffer.Buffer) < w*h {
		return nil, errors.New("out of memory")
	}
	return packed(slices.Clone(buffer.Buffer), len(buffer.Buffer)/h, w, h), nil
}

func (d *PDF) page(number int) requests.Page {
	return requests.Page{ByIndex: &requests.PageByIndex{Document: d.doc, Index: number - 1}}
}

func undrawable(cause error) error {
	return fault.New(fault.Damaged, "the page cannot be drawn (%v); save or scan it again", cause)
}
