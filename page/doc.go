// Package page holds what every reader delivers: the words, rules, fills and
// tagged cells of one page, with nothing that needs pixels.
//
// All lengths are points, measured from the top left corner. A scan is turned
// upright and deskewed before it is read, so its words lie in a frame of their
// own; [Page.Shown] maps a box back to the page as a viewer shows it.
//
// A page is plain data. To use words from your own OCR engine, fill in
// [Page.Number], the page's size, and each word's Text and Box, then pass the
// pages to package geometry. Everything else is optional evidence.
package page
