package table

import "github.com/crossfoot/crossfoot/page"

// Schema is the version of the JSON form of a [Document].
const Schema = 1

// Document is everything found in one file.
type Document struct {
	Schema int    `json:"schema"`
	File   string `json:"file"`
	SHA256 string `json:"sha256"`
	// Status is the least trusted of the tables' statuses. A page that failed or
	// is flagged makes it NeedsReview; with neither and no table it is NoTables.
	Status Status `json:"status"`
	// Lang is the language that the file declares, as a BCP 47 tag.
	Lang string `json:"lang,omitempty"`
	// DateOrder is how the document writes day and month, where its dates, its language or the options show it.
	DateOrder DateOrder `json:"date_order,omitempty"`
	// Partial says that only some of the file's pages were asked for.
	Partial bool    `json:"partial,omitempty"`
	Pages   []Page  `json:"pages"`
	Tables  []Table `json:"tables"`
	// Unplaced lists the corrections that fit this reading nowhere. Any makes the
	// status NeedsReview.
	Unplaced []Unplaced `json:"unplaced_corrections,omitempty"`
}

// DateOrder is the order of day and month in a date that is written in digits.
type DateOrder string

// The orders.
const (
	DayFirst   DateOrder = "day_first"
	MonthFirst DateOrder = "month_first"
)

// Unplaced is a person's correction whose cell, row or table is no longer there.
type Unplaced struct {
	// Seq is its number in the file's log of corrections.
	Seq    int      `json:"seq"`
	Action string   `json:"action"`
	Page   int      `json:"page"`
	BBox   page.Box `json:"bbox"`
	Old    string   `json:"old"`
	New    string   `json:"new"`
	By     string   `json:"by"`
	At     string   `json:"at"`
	Reason string   `json:"reason"`
}

// Status says how far a table or a document can be trusted.
type Status string

// Statuses, from least to most trusted. NoTables is for documents only.
const (
	NeedsReview Status = "needs_review"
	Unverified  Status = "unverified"
	Reviewed    Status = "reviewed"
	Verified    Status = "verified"
	NoTables    Status = "no_tables"
)

// Page is the outcome of one page.
type Page struct {
	Page    int         `json:"page"`
	Source  page.Source `json:"source,omitempty"`
	Outcome Outcome     `json:"outcome"`
	Error   string      `json:"error,omitempty"`
	// Width and Height are the page's size as a viewer shows it.
	Width  float64 `json:"width,omitempty"`
	Height float64 `json:"height,omitempty"`
	// Turn is how far a scan was turned to be read, in degrees clockwise.
	Turn int `json:"turn,omitempty"`
	// Folio and Folios are the numbers of a printed "page 3 of 5".
	Folio  int `json:"folio,omitempty"`
	Folios int `json:"folios,omitempty"`

	Doubts []page.Doubt `json:"doubts,omitempty"`
	// Spots say where to look for the doubts of the page and of its tables, where that is known.
	Spots []page.Spot `json:"spots,omitempty"`
	// Flags put every cell on the page in doubt.
	Flags []Flag `json:"flags,omitempty"`
	// Settled lists the page's flags that a person has looked into and closed.
	Settled []Flag `json:"settled,omitempty"`
}

// Outcome says what came of a page.
type Outcome string

// A page that could not be read is PageFailed, never PageBlank or PageNoTables.
const (
	PageTables   Outcome = "tables"
	PageNoTables Outcome = "no_tables"
	PageBlank    Outcome = "blank"
	PageFailed   Outcome = "failed"
)
