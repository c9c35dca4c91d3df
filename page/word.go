package page

// Word is a run of characters with no space in it.
type Word struct {
	Text string `json:"text"`
	// Box spans the word from left to right, and from about 0.8 of the type size
	// above the baseline to 0.2 below it, whatever letters the word has.
	Box Box `json:"box"`
	// Size is the type size in points. Zero means the height of the box.
	Size float64 `json:"size,omitempty"`
	// Turn is the direction of writing in degrees anticlockwise: 90 reads upwards.
	Turn   int  `json:"turn,omitempty"`
	Bold   bool `json:"bold,omitempty"`
	Italic bool `json:"italic,omitempty"`
	// Mono is true where all characters are equally wide.
	Mono bool `json:"mono,omitempty"`
	// Raised and Lowered mark a superscript and a subscript, which are words of
	// their own even where they touch their neighbour.
	Raised  bool `json:"raised,omitempty"`
	Lowered bool `json:"lowered,omitempty"`
	// Spaced says that a single typed space, and nothing else, leads on to the
	// next word. Without it, nothing is known.
	Spaced bool `json:"spaced,omitempty"`
	// Scanned says that the word was read from a picture, and may be misread.
	Scanned bool `json:"scanned,omitempty"`
	// Run is shared by words that were written in one go, and rises in the order of writing. Zero is unknown.
	Run int `json:"run,omitempty"`
	// Cell is the word's place in [Page.Tagged], counted from 1. Zero is none.
	Cell int `json:"cell,omitempty"`

	// Confidence is the chance that a scanned word is right.
	Confidence float64 `json:"confidence,omitempty"`
	// Cuts are where one character of an upright scanned figure ends and the next
	// begins, as shares of the way across Box. It is nil where that is not known.
	Cuts *[]float64 `json:"cuts,omitempty"`
	// Shapes has, for each character of a scanned figure, its place in [Page.Shapes],
	// counted from 1. Zero is none. Like Cuts it is a pointer, to keep a ledger's million words small.
	Shapes *[]int `json:"shapes,omitempty"`
	// Readings are other texts that the word may be, likeliest first.
	Readings []string `json:"readings,omitempty"`
	// Doubts are the reader's reasons to distrust the word. Ink that could not be
	// read at all is a word with no text and [Unreadable].
	Doubts []Doubt `json:"doubts,omitempty"`
}
