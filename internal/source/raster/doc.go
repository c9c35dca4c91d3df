// Package raster turns pages into pixels: files of pictures, and PDF pages
// through PDFium, which also repairs files.
//
// A [Picture] is a page as a viewer shows it, with its size in points. That size
// comes from the resolution that the file states, which may be false or unequal,
// so nothing downstream may judge the size of type by it.
//
// Pictures are decoded by libjpeg, libpng, libtiff, Leptonica and libheif. Only PNG and Flate
// have a checksum: in the others a wrong byte can change a few pixels and leave no trace.
// Colour profiles are not applied, and of an animation only the first frame is read.
//
// PDFium is built to WebAssembly and started on first use. A call into it cannot be interrupted
// and holds up garbage collection, so programs that must stay responsive use this package in a
// child process.
package raster
