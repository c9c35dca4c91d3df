package page

// Version is the version of a stored [Page].
const Version = 1

// Source names the reader that a page or a table came from.
type Source string

// The three readers, in the order they are tried.
const (
	SourceTags Source = "tags"
	SourceText Source = "text"
	SourceOCR  Source = "ocr"
)

// Page is one page as a reader delivers it.
type Page struct {
	Version int `json:"version"`
	// Number counts from 1.
	Number int `json:"number"`
	// Width and Height are the size of the frame that the words lie in. For a
	// scan that was turned upright they are the viewer's, swapped.
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	Source Source  `json:"source"`
	// Lang is the language that the document declares, as a BCP 47 tag.
	Lang string `json:"lang,omitempty"`

	// Words come in no particular order.
	Words []Word `json:"words,omitempty"`
	Rules []Rule `json:"rules,omitempty"`
	Fills []Fill `json:"fills,omitempty"`
	// Drawings bound images, curves and slanted lines: evidence of a chart.
	Drawings []Box `json:"drawings,omitempty"`
	// Prose bounds running text of a scan that was seen but not read.
	Prose []Box `json:"prose,omitempty"`
	// Tagged lists the cells that the structure tree declares on this page.
	Tagged []TaggedCell `json:"tagged,omitempty"`
	// Shapes are the classes of a scan's digits.
	Shapes []Shape `json:"shapes,omitempty"`
	// Frames map scanned regions back to the page as shown.
	Frames []Frame `json:"frames,omitempty"`

	// Doubts put everything on the page in doubt.
	Doubts []Doubt `json:"doubts,omitempty"`
	// Blank says that nothing is printed on the page.
	Blank bool `json:"blank,omitempty"`
	// Error says why the page could not be read. Such a page has no content.
	Error string `json:"error,omitempty"`
}

// Rule is a horizontal or vertical line. Its box includes its thickness.
type Rule struct {
	Box Box `json:"box"`
}

// Horizontal reports whether the rule runs across the page.
func (r Rule) Horizontal() bool { return r.Box.Width() >= r.Box.Height() }

// Fill is a shaded rectangle.
type Fill struct {
	Box Box `json:"box"`
	// Grey is its lightness, from 0 for black to 1 for white.
	Grey float64 `json:"grey"`
}

// TaggedCell is a TH or TD element. Its words name it in [Word.Cell].
type TaggedCell struct {
	// Table numbers the Table element within the document, from 1, so that its
	// parts on several pages can be told to be one.
	Table int `json:"table"`
	// Row and Col count from 0 within the whole element, spans allowed for.
	Row     int `json:"row"`
	Col     int `json:"col"`
	RowSpan int `json:"row_span"`
	ColSpan int `json:"col_span"`
	// Header is true of a TH.
	Header bool `json:"header,omitempty"`
	// Band is "head", "body" or "foot" within THead, TBody or TFoot.
	Band string `json:"band,omitempty"`
	// Box bounds the cell's words. It is zero for an empty cell.
	Box Box `json:"box,omitzero"`
}
