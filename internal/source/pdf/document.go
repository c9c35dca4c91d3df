package pdf

import (
	"fmt"
	"math"
	"sync"
	"sync/atomic"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/source/limit"
	"github.com/crossfoot/crossfoot/internal/source/pdf/font"
	"github.com/crossfoot/crossfoot/internal/source/pdf/object"
	"github.com/crossfoot/crossfoot/page"
)

const pagesPerShed = 16

// Document is an open PDF. It is safe for concurrent use.
type Document struct {
	file  *object.File
	shed  func()
	pages []pageNode
	lang  string
	// distrusted puts every page in doubt.
	distrusted bool
	// layersOff holds the optional content groups that a viewer hides at first.
	layersOff map[int]bool

	lastMask atomic.Pointer[decodedMask]

	mu    sync.Mutex
	fonts map[int]func() *font.Font
	lines map[placing]func() []page.Box
}

// pageNode is a page's dictionary with what it inherits.
type pageNode struct {
	dict, resources, mediaBox, cropBox, rotate object.Value
}

// Open reads the page tree. It keeps data, which must not change. The pages' objects may lie
// all over a mapped file, so it calls shed now and then, to have what was touched handed back.
func Open(data []byte, passwords []string, limits limit.Limits, shed func()) (*Document, error) {
	file, err := object.Open(data, passwords, limits)
	if err != nil {
		return nil, err
	}
	d, err := readCatalog(file, shed)
	return d, file.Explain(err)
}

func readCatalog(file *object.File, shed func()) (*Document, error) {
	catalog := file.Catalog()
	// All that such a file has for pages is a notice to get another viewer.
	switch {
	case catalog.Key("NeedsRendering").Bool() && !catalog.Key("AcroForm").Key("XFA").IsNull():
		return nil, fault.New(fault.Unsupported, "it is an XFA form, which only Adobe Reader lays out; print it from there to a new PDF")
	case catalog.Key("Collection").IsDict() && catalog.Key("Names").Key("EmbeddedFiles").IsDict():
		return nil, fault.New(fault.Unsupported, "it is a portfolio of other files; save them out of it, and read those")
	}
	d := &Document{file: file, shed: shed, distrusted: file.MayBeStale(), lang: catalog.Key("Lang").Text(), fonts: map[int]func() *font.Font{}}
	d.lines = map[placing]func() []page.Box{}
	d.layersOff = layersOff(catalog.Key("OCProperties"))
	root := catalog.Key("Pages")
	if err := d.collect(root, pageNode{}, map[int]branch{}, 0); err != nil {
		return nil, err
	}
	if len(d.pages) == 0 {
		return nil, object.Damage("it has no pages")
	}
	if stated := root.Key("Count").Int(); stated > len(d.pages) {
		return nil, object.Damage(fmt.Sprintf("only %d of its %d pages are there", len(d.pages), stated))
	}
	return d, nil
}

// branch is what is known of a node of the page tree.
type branch uint8

const (
	entered branch = iota + 1
	// bare has no page under it.
	bare
)

func (d *Document) collect(node object.Value, above pageNode, seen map[int]branch, depth int) error {
	limits := d.file.Limits
	s := pageNode{
		dict:      node,
		resources: node.Key("Resources").Or(above.resources),
		mediaBox:  node.Key("MediaBox").Or(above.mediaBox),
		cropBox:   node.Key("CropBox").Or(above.cropBox),
		rotate:    node.Key("Rotate").Or(above.rotate),
	}
	kids := node.Key("Kids")
	switch {
	case !node.IsDict() && depth == 0:
		return object.Damage("its list of pages is missing")
	case kids.IsNull() && node.Key("Type").Name() != "Pages":
		// A lost page keeps its place, so that the others keep their numbers.
		if d.pages = append(d.pages, s); len(d.pages) > limits.Pages {
			return limit.Exceeded("it has too many pages", limits.Pages, "--max-pages")
		}
		if len(d.pages)%pagesPerShed == 0 {
			d.shed()
		}
		return nil
	case seen[node.ID()] == bare:
		// Taking pages out of a file leaves empty branches, which an optimiser then merges into one.
		return nil
	case seen[node.ID()] == entered || seen[kids.ID()] == entered:
		return object.Damage("its list of pages runs in a loop")
	case depth > limits.Nesting:
		return limit.Exceeded("its list of pages is nested too deep", limits.Nesting, "--max-nesting")
	}
	before, mark := len(d.pages), func(b branch) {
		seen[node.ID()], seen[kids.ID()] = b, b
		delete(seen, 0)
	}
	mark(entered)
	for kid := range kids.Each() {
		if err := d.collect(kid, s, seen, depth+1); err != nil {
			return err
		}
	}
	if len(d.pages) == before {
		mark(bare)
	}
	return nil
}

// Distrust puts every page in doubt. Call it before any is read.
func (d *Document) Distrust() { d.distrusted = true }

// PageCount is the number of pages.
func (d *Document) PageCount() int { return len(d.pages) }

// Catalog is the file's root dictionary.
func (d *Document) Catalog() object.Value { return d.file.Catalog() }

// Limits are those that the file was opened with, defaults filled in.
func (d *Document) Limits() limit.Limits { return d.file.Limits }

// font parses each font of the file once, whichever page asks first.
func (d *Document) font(dict object.Value) *font.Font {
	if dict.ID() == 0 {
		return font.Load(dict)
	}
	d.mu.Lock()
	load := d.fonts[dict.ID()]
	if load == nil {
		load = sync.OnceValue(func() *font.Font { return font.Load(dict) })
		d.fonts[dict.ID()] = load
	}
	d.mu.Unlock()
	return load()
}

// view gives the matrix from user space to the page as shown, and the page's box.
func (s pageNode) view() (matrix, page.Box) {
	box := rectangle(s.mediaBox)
	if box.Area() == 0 {
		box = page.Box{X1: 612, Bottom: 792}
	}
	if crop := rectangle(s.cropBox).Intersect(box); crop.Area() > 0 {
		box = crop
	}
	unit := s.dict.Key("UserUnit").Float()
	if unit <= 0 {
		unit = 1
	}
	m := matrix{unit, 0, 0, -unit, 0, 0}
	for range (s.rotate.Int()/90%4 + 4) % 4 {
		m = m.then(matrix{0, 1, -1, 0, 0, 0})
	}
	shown := m.box(box)
	m[4], m[5] = -shown.X0, -shown.Top
	return m, page.Box{X1: shown.Width(), Bottom: shown.Height()}.Round()
}

// rectangle reads an array of two opposite corners.
func rectangle(v object.Value) page.Box {
	c := v.Floats()
	if len(c) < 4 {
		return page.Box{}
	}
	return page.Box{X0: math.Min(c[0], c[2]), Top: math.Min(c[1], c[3]), X1: math.Max(c[0], c[2]), Bottom: math.Max(c[1], c[3])}
}
