package pdf

import (
	"slices"
	"sync"

	"github.com/crossfoot/crossfoot/internal/source/limit"
	"github.com/crossfoot/crossfoot/internal/source/pdf/font"
	"github.com/crossfoot/crossfoot/internal/source/pdf/lex"
	"github.com/crossfoot/crossfoot/internal/source/pdf/object"
	"github.com/crossfoot/crossfoot/page"
)

const (
	// glyphsPerWord and shapesPerWord carry the limit on words over to what else fills memory.
	glyphsPerWord = 16
	shapesPerWord = 10
	// fullPage is how many glyphs a page of small print has.
	fullPage = 8192
	// mostSaved bounds the stacks of saved states and of marked content.
	mostSaved = 1 << 16
	// mostOperands is more than the longest line of text has.
	mostOperands = 1 << 20
)

// state is the part of the graphics state that q saves.
type state struct {
	ctm  matrix
	clip page.Box
	// outline is the true clip, where that is less than its box.
	outline        *region
	fill, stroke   paint
	lineWidth      float64
	dashed, capped bool
	// own is how new paint mixes with what lies under it, and outer how the groups around it do.
	own, outer mixing
	// markup is true while a person's drawing on the page is run.
	markup bool

	font                                 *font.Font
	fontSize, charSpace, wordSpace, rise float64
	stretch, leading                     float64
	renderMode                           int
}

// interpreter runs the content streams of one page.
type interpreter struct {
	state
	*buffers
	doc     *Document
	content *Content
	paper   page.Box
	err     error

	// scope belongs to the stream being run.
	scope
	saved []state
	// forms are those being run, outermost first, and decoded all that were met.
	forms   []int
	decoded map[int]*form
	// work counts the bytes run, since forms can repeat each other without a loop.
	work int

	text, line             matrix
	runs                   int32
	clipping, clipsEvenOdd bool
	marks                  []marked
	tagged                 bool
	// masking is true while a soft mask is run, of which only the images count.
	masking bool
	// order counts what is painted, to tell what lies on top.
	order int32
}

type scope struct {
	resources *resources
	// base is the matrix that the stream began with, which its patterns are placed by.
	base matrix
	// stream is what the MCIDs of this stream are counted within.
	stream int
	// savedFloor and marksFloor keep a form from ending what its caller began.
	savedFloor, marksFloor int
}

// buffers are reused from page to page.
type buffers struct {
	glyphs  []glyph
	styles  []style
	shown   []*font.Glyph
	areas   []area
	strokes []stroke
	// slashes are the boxes of single slanted lines.
	slashes []stroke
	scraps  []scrap
	path    path
	pieces  []piece
	// filing is the index that overprinted glyphs are found by.
	filing []int32
}

var spareBuffers = sync.Pool{New: func() any { return new(buffers) }}

func newInterpreter(d *Document, c *Content, view matrix, paper page.Box) *interpreter {
	b := spareBuffers.Get().(*buffers)
	b.glyphs, b.styles, b.areas, b.strokes = b.glyphs[:0], b.styles[:0], b.areas[:0], b.strokes[:0]
	b.slashes, b.scraps = b.slashes[:0], b.scraps[:0]
	b.path.reset()
	return &interpreter{
		state: initialState(view, paper), buffers: b, doc: d, content: c, paper: paper,
		scope: scope{base: view, stream: c.ID}, text: identity, line: identity, marks: []marked{{}}, decoded: map[int]*form{},
	}
}

func initialState(ctm matrix, clip page.Box) state {
	return state{ctm: ctm, clip: clip, fill: paint{alpha: 1}, stroke: paint{alpha: 1}, outer: mixing{alpha: 1}, lineWidth: 1, stretch: 1}
}

func (in *interpreter) release() {
	// These hold on to the file, and to decoded masks.
	clear(in.areas)
	clear(in.strokes)
	spareBuffers.Put(in.buffers)
}

func (in *interpreter) fail(err error) {
	if in.err == nil {
		in.err = err
	}
}

func (in *interpreter) tooManyWords() error {
	return limit.Exceeded("the page has too many words or shapes", in.doc.file.Limits.Words, "--max-words")
}

// run runs the page's own stream.
func (in *interpreter) run(data []byte, dict object.Value) {
	in.resources, in.marksFloor = &resources{dict: dict}, 1
	// Growing the list step by step would cost more than the page's text does.
	in.glyphs = slices.Grow(in.glyphs, fullPage)
	in.interpret(data)
	in.endMarks(1)
}

func (in *interpreter) interpret(data []byte) {
	s := lex.Scanner{Data: data}
	operands := make([]lex.Token, 0, 32)
	// depth counts the open dictionaries, in which a keyword is a value.
	depth, mayBeUnknown := 0, false
	for t := s.Next(); t.Kind != lex.End && in.err == nil; t = s.Next() {
		if t.Kind != lex.Keyword || depth > 0 && isConstant(t.Bytes) {
			switch t.Kind {
			case lex.DictOpen:
				depth++
			case lex.DictClose:
				depth--
			}
			if operands = append(operands, t); len(operands) > mostOperands {
				in.fail(object.Damage("a page's content makes no sense"))
			}
			continue
		}
		switch op := t.Bytes; {
		case in.onPath(op, operands), in.onText(op, operands), in.onState(op, operands), in.onColour(op, operands):
		case string(op) == "ID":
			in.showInlineImage(&s, operands)
		case string(op) == "BX" || string(op) == "EX":
			mayBeUnknown = op[0] == 'B'
		case !mayBeUnknown:
			in.onUnknown(op, operands)
		}
		operands, depth = operands[:0], 0
		s.Recycle()
	}
	if s.Cut || hasString(operands) {
		in.fail(object.Damage("a page's content is cut short"))
	}
}

func isConstant(keyword []byte) bool {
	return string(keyword) == "true" || string(keyword) == "false" || string(keyword) == "null"
}

// onUnknown passes over an operator as viewers do, unless text went with it or it is not text at all.
func (in *interpreter) onUnknown(op []byte, operands []lex.Token) {
	garbled := hasString(operands)
	for _, c := range op {
		garbled = garbled || c < ' ' || c > '~'
	}
	if garbled {
		in.doubtPage()
	}
}

// doubtPage is for a fault in the content that viewers pass over, and that no repair would mend.
func (in *interpreter) doubtPage() { in.content.Page.Doubts = []page.Doubt{page.DamagedPage} }

func hasString(operands []lex.Token) bool {
	for i := range operands {
		if operands[i].Kind == lex.String {
			return true
		}
	}
	return false
}

// operand gives the last operand but n, or a zero. Viewers too count from the end.
func operand(operands []lex.Token, n int) *lex.Token {
	if n >= len(operands) {
		return &noOperand
	}
	return &operands[len(operands)-1-n]
}

var noOperand lex.Token

func operandMatrix(a []lex.Token) (m matrix) {
	for i := range m {
		m[i] = operand(a, 5-i).Num
	}
	return m
}
