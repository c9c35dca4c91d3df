// Package ocr reads the words of a scanned page, and says how sure each is. It is
// the only user of Tesseract.
//
// Package vision cuts the page into pieces of ink, and three readers look at them.
// A small network of our own reads every piece, and knows figures best. Tesseract
// reads the words in doubt. The page's own
// digits, learnt from the figures that are sure, check the shape of each digit.
// Their evidence is weighed together with the pattern of the figure's column. The
// likeliest text wins, and the runners-up are kept as other readings.
//
// Paragraphs away from any table are not read. Handwritten figures are read by the
// network alone, and handwritten words are always in doubt.
//
// It is a stage of package extract, which is what other modules use.
package ocr
