// Package vision turns the picture of a page into a clean, upright one, its rules
// and its pieces of ink. It is the only user of OpenCV.
//
// A survey of the glyphs gives the size of the type and the direction of the lines. Ink
// of another colour is lifted off the type, and the desk around a photographed page is
// set aside. The page's own lines, columns and rules give its skew, its perspective and
// its curl, for each page of an open book. It is resampled once to undo all that, at a
// scale where a digit is 17 to 25 pixels high. Then the paper and its shading are made
// white, light type on dark fills is inverted, and the rules are lifted out. What ink is
// left is grouped into pieces about the size of a cell.
//
// Every tolerance is a multiple of the height of a digit, so a false or missing
// resolution does no harm. Vision cannot tell upright from upside down: package
// ocr does that by reading.
//
// It is a stage of package extract, which is what other modules use.
package vision
