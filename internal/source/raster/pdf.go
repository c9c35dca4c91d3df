package raster

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/enums"
	pdfiumerrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/structs"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/source/bitmap"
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

// Page names a page to draw.
type Page struct {
	// Number counts from 1.
	Number int
	// Width and Height are its size in points as it is shown. PDFium's own leaves out /UserUnit.
	Width, Height float64
	// InColour asks for the colours too, and Fields for the form fields.
	InColour, Fields bool
}

// Measure gives the size of a page of which nothing else is known.
func (d *PDF) Measure(number int) (Page, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	size, err := d.instance.GetPageSize(&requests.GetPageSize{Page: d.page(number)})
	if err != nil {
		return Page{}, undrawable(err)
	}
	return Page{Number: number, Width: size.Width, Height: size.Height, Fields: true}, nil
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

// Render draws a page with its annotations. It fills a whole number of pixels, so that a
// scan at its own resolution is not resampled by a rounding of the page's size.
func (d *PDF) Render(wanted Page, dpi float64) (Picture, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	w, h := pixels(wanted.Width*dpi/pointsPerInch), pixels(wanted.Height*dpi/pointsPerInch)
	if err := d.limits.CheckPixels(w, h); err != nil {
		return Picture{}, err
	}
	drawn, err := d.draw(wanted, w, h)
	if err != nil {
		return Picture{}, undrawable(err)
	}
	return Picture{Bitmap: drawn, Width: wanted.Width, Height: wanted.Height}, nil
}

func (d *PDF) draw(wanted Page, w, h int) (none bitmap.Bitmap, err error) {
	format, channels, flags := enums.FPDF_BITMAP_FORMAT_GRAY, 1, enums.FPDF_RENDER_FLAG_ANNOT
	if wanted.InColour {
		format, channels, flags = enums.FPDF_BITMAP_FORMAT_BGR, 3, flags|enums.FPDF_RENDER_FLAG_REVERSE_BYTE_ORDER
	}
	made, err := d.instance.FPDFBitmap_CreateEx(&requests.FPDFBitmap_CreateEx{Width: w, Height: h, Format: format, Pointer: uint64(0)})
	if err != nil {
		return none, err
	}
	defer func() { _, _ = d.instance.FPDFBitmap_Destroy(&requests.FPDFBitmap_Destroy{Bitmap: made.Bitmap}) }()
	if _, err := d.instance.FPDFBitmap_FillRect(&requests.FPDFBitmap_FillRect{Bitmap: made.Bitmap, Width: w, Height: h, Color: 0xffffffff}); err != nil {
		return none, err
	}
	paint := &requests.FPDF_RenderPageBitmap{Bitmap: made.Bitmap, Page: d.page(wanted.Number), SizeX: w, SizeY: h, Flags: flags}
	if _, err := d.instance.FPDF_RenderPageBitmap(paint); err != nil {
		return none, err
	}
	if wanted.Fields {
		if err := d.drawFields(paint); err != nil {
			return none, err
		}
	}
	buffer, err := d.instance.FPDFBitmap_GetBuffer(&requests.FPDFBitmap_GetBuffer{Bitmap: made.Bitmap})
	if err != nil {
		return none, err
	}
	if len(buffer.Buffer) < w*h*channels {
		return none, errors.New("out of memory")
	}
	samples := bitmap.Packed(buffer.Buffer, len(buffer.Buffer)/h, w*channels, h)
	if channels == 1 {
		samples = slices.Clone(samples)
	}
	return bitmap.FromSamples(samples, w, h, channels), nil
}

// drawFields starts the form filler, without which PDFium leaves fields out. It runs no scripts.
func (d *PDF) drawFields(paint *requests.FPDF_RenderPageBitmap) error {
	filler, err := d.instance.FPDFDOC_InitFormFillEnvironment(&requests.FPDFDOC_InitFormFillEnvironment{
		Document: d.doc, FormFillInfo: structs.FPDF_FORMFILLINFO{
			FFI_Invalidate:         func(references.FPDF_PAGE, float64, float64, float64, float64) {},
			FFI_SetCursor:          func(enums.FXCT) {},
			FFI_SetTimer:           func(int, func(int)) int { return 0 },
			FFI_KillTimer:          func(int) {},
			FFI_GetLocalTime:       func() structs.FPDF_SYSTEMTIME { return structs.FPDF_SYSTEMTIME{} },
			FFI_GetPage:            func(references.FPDF_DOCUMENT, int) *references.FPDF_PAGE { return nil },
			FFI_GetRotation:        func(references.FPDF_PAGE) enums.FPDF_PAGE_ROTATION { return enums.FPDF_PAGE_ROTATION_NONE },
			FFI_ExecuteNamedAction: func(string) {},
		},
	})
	if err != nil {
		return err
	}
	form := filler.FormHandle
	_, loadErr := d.instance.FORM_OnAfterLoadPage(&requests.FORM_OnAfterLoadPage{Page: paint.Page, FormHandle: form})
	_, drawErr := d.instance.FPDF_FFLDraw(&requests.FPDF_FFLDraw{
		FormHandle: form, Bitmap: paint.Bitmap, Page: paint.Page, SizeX: paint.SizeX, SizeY: paint.SizeY, Flags: paint.Flags,
	})
	_, closeErr := d.instance.FORM_OnBeforeClosePage(&requests.FORM_OnBeforeClosePage{Page: paint.Page, FormHandle: form})
	_, exitErr := d.instance.FPDFDOC_ExitFormFillEnvironment(&requests.FPDFDOC_ExitFormFillEnvironment{FormHandle: form})
	return cmp.Or(loadErr, drawErr, closeErr, exitErr)
}

func (d *PDF) page(number int) requests.Page {
	return requests.Page{ByIndex: &requests.PageByIndex{Document: d.doc, Index: number - 1}}
}

func undrawable(cause error) error {
	return fault.New(fault.Damaged, "the page cannot be drawn (%v); save or scan it again", cause)
}
