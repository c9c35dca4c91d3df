package table

import (
	"strings"

	"github.com/crossfoot/crossfoot/page"
)

// Flag is a reason for a person to look. Every [page.Doubt] is one too.
type Flag string

// Reason says what the flag means, in words for the person who reviews it.
func (f Flag) Reason() string {
	if reason, ok := reasons[f]; ok {
		return reason
	}
	return strings.ReplaceAll(string(f), "_", " ")
}

var reasons = map[Flag]string{
	Flag(page.ReadersDisagree): "It was read in two different ways.",
	Flag(page.Unreadable):      "There is ink here that could not be read.",
	Flag(page.DamagedPrint):    "The print is broken, blotted or faint.",
	Flag(page.BreaksPattern):   "It does not look like the rest of its column.",
	Flag(page.PointUnsure):     "A point or comma may be missing, or may be a speck.",
	Flag(page.SignUnsure):      "A minus sign or bracket may be missing, or may be a speck.",
	Flag(page.LayerDisagrees):  "The file's text differs from what the page shows.",
	Flag(page.UnmappedFont):    "The file does not say which characters these are.",
	Flag(page.Clipped):         "Part of the text is cut off on the page.",
	Flag(page.PoorScan):        "The scan is too poor to read. Scan the page again if you can.",
	Flag(page.DamagedPage):     "The file is damaged, and part of this page may be missing.",
	Flag(page.StrayText):       "Some text inside the table is in no cell.",
	Flag(page.RowLeftOut):      "A line beside the table looks like one more row.",
	Flag(page.LayoutUnsure):    "It is not clear which row or column this belongs to.",
	Flag(page.Handwritten):     "The table is mostly handwritten, and must be typed in.",
}
