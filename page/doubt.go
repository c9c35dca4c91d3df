package page

// Doubt is a reason to distrust what was read. Package reconcile turns the
// doubts that arithmetic does not clear into flags of the same name.
type Doubt string

// Doubts about a word.
const (
	ReadersDisagree Doubt = "readers_disagree"
	Unreadable      Doubt = "unreadable"
	DamagedPrint    Doubt = "damaged_print"
	BreaksPattern   Doubt = "breaks_pattern"
	PointUnsure     Doubt = "point_unsure"
	SignUnsure      Doubt = "sign_unsure"
	LayerDisagrees  Doubt = "layer_disagrees"
	UnmappedFont    Doubt = "unmapped_font"
	Clipped         Doubt = "clipped"
	StruckOut       Doubt = "struck_out"
)

// Doubts about a whole page.
const (
	PoorScan      Doubt = "poor_scan"
	OtherScript   Doubt = "other_script"
	DamagedPage   Doubt = "damaged_page"
	UnreadPicture Doubt = "unread_picture"
	TableLeftOut  Doubt = "table_left_out"
)

// Doubts about a table, or the place of a cell in it.
const (
	StrayText    Doubt = "stray_text"
	RowLeftOut   Doubt = "row_left_out"
	LayoutUnsure Doubt = "layout_unsure"
	Handwritten  Doubt = "handwritten"
)
