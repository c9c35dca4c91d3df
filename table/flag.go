package table

import (
	"strings"

	"github.com/crossfoot/crossfoot/page"
)

// Flag is a reason for a person to look. Every [page.Doubt] is one too.
type Flag string

// Flags that package reconcile raises on a cell.
const (
	LowConfidence  Flag = "low_confidence"
	CheckFailed    Flag = "check_failed"
	Repaired       Flag = "repaired"
	LostAtSource   Flag = "lost_at_source"
	ImpossibleDate Flag = "impossible_date"
	OutOfOrder     Flag = "out_of_order"
	OddSeparator   Flag = "odd_separator"
	NotUnderstood  Flag = "not_understood"
	DigitsLeftOut  Flag = "digits_left_out"
	LikeMisread    Flag = "like_misread"
	SpeltOtherwise Flag = "spelt_otherwise"
)

// Flags that package reconcile raises on a table.
const (
	LocaleUnsure    Flag = "locale_unsure"
	DateOrderUnsure Flag = "date_order_unsure"
	MostlyInDoubt   Flag = "mostly_in_doubt"
	Unchecked       Flag = "unchecked"
)

// DoesNotFit is raised on a cell, a table or a page that is not as the profile describes it.
const DoesNotFit Flag = "does_not_fit_the_profile"

// Flags that people's corrections raise on other cells.
const (
	CorrectedElsewhere Flag = "corrected_elsewhere"
	MisreadNearby      Flag = "misread_nearby"
)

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
	Flag(page.StruckOut):       "It is struck out on the page.",
	Flag(page.UnreadPicture):   "A picture on this page may hold a table, and was not read.",
	Flag(page.TableLeftOut):    "Print on this page may be a table, and is in none.",
	Flag(page.PoorScan):        "The scan is too poor to read. Scan the page again if you can.",
	Flag(page.OtherScript):     "The page is in a script whose language is not loaded. Have it read again with that language as --lang.",
	Flag(page.DamagedPage):     "The file is damaged, and part of this page may be missing.",
	Flag(page.StrayText):       "Some text at this place in the table is in no cell.",
	Flag(page.RowLeftOut):      "A line apart from the table looks like one more row.",
	Flag(page.LayoutUnsure):    "It is not clear which row or column this belongs to.",
	Flag(page.Handwritten):     "The table is mostly handwritten, and must be typed in.",

	LowConfidence:   "The reading is not sure, and no check confirms it.",
	CheckFailed:     "A check failed, and this cell is a likely cause.",
	Repaired:        "Another reading was taken, because it makes the table add up.",
	LostAtSource:    "The document prints #### here. Ask its maker for the figure.",
	ImpossibleDate:  "There is no such day.",
	OutOfOrder:      "It breaks the order of its column.",
	OddSeparator:    "Its points and commas are not used as in the rest of its column.",
	LocaleUnsure:    "It is not clear whether the point or the comma marks decimals. Say which with --locale.",
	DateOrderUnsure: "It is not clear whether the day or the month comes first. Say which with --locale.",
	NotUnderstood:   "It stands among figures, but could not be read as one.",
	DigitsLeftOut:   "The figures of this column seem to leave out their first digits.",
	DoesNotFit:      "It does not fit the profile.",
	LikeMisread:     "A digit here looks like others that proved to be misread.",
	SpeltOtherwise:  "This label is spelt otherwise elsewhere.",
	MostlyInDoubt:   "Most cells are in doubt. Compare the whole table with the page.",
	Unchecked:       "No check confirms this table, and --require-checks asks for one.",

	CorrectedElsewhere: "The same reading was corrected elsewhere in this document.",
	MisreadNearby:      "Other figures on this page have proved to be misread.",
}
