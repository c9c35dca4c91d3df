// Package extract reads the tables of a PDF, PNG, JPEG or TIFF file, checks them
// against their own arithmetic, and flags the cells that need a person.
//
// [Read] and [File] give what the crossfoot command gives. The result is described
// in package table, and its JSON in [JSONSchema]. Look at the document's Status
// before its figures: a page that could not be read is no error here, but a page
// with the outcome "failed" in a document that needs review.
//
// Everything runs in the calling process, OpenCV and Tesseract included. A crash in
// them ends that process, and a call into them cannot be interrupted. For files
// from strangers prefer the command or the worker, which read scans in child
// processes. For words from an OCR engine of your own, use packages geometry and
// reconcile, which need no cgo.
package extract
