// Package routing is the first half of the pipeline: it opens a file, picks the
// reader for each page, and delivers a page.Page.
//
// Tags come first, then the text layer, then OCR. The choice is made page by
// page, and no page depends on another. Pages of plain text never touch PDFium,
// OpenCV or Tesseract, which lets the command read them without a child process.
package routing
