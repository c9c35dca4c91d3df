// Package raster turns pages into grey pixels: image files, and PDF pages
// through PDFium, which also repairs files.
//
// A [Picture] is a page as a viewer shows it, with its size in points. That size
// comes from the resolution that the file states, which may be false or unequal,
// so nothing downstream may judge the size of type by it.
//
// JPEG and PNG are decoded by libjpeg and libpng. PDFium is built to WebAssembly and
// started on first use. A call into it cannot be interrupted and holds up garbage
// collection, so programs that must stay responsive use this package in a child process.
//
// Known gaps: BigTIFF, and TIFF with samples in separate planes.
package raster
