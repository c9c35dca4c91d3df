package structtree

import (
	"cmp"
	"slices"
	"sync"

	"github.com/crossfoot/crossfoot/internal/source/pdf"
	"github.com/crossfoot/crossfoot/page"
)

// Tree is the structure tree of one document. It is safe for concurrent use.
type Tree struct {
	index func() *index
}

// index is what the tree says of tables.
type index struct {
	// owners lists the marked content of each page or form, by MCID.
	owners map[int][]owned
	// damaged holds the pages and forms that have content in a table whose tags are damaged.
	damaged map[int]bool
	// lostBranch says that damage has taken a part of the tree that may have held a table, on any page.
	lostBranch bool
	// refusal is that of a limit which the tree is past.
	refusal error
}

// owner is what a piece of marked content belongs to. Either may be nil.
type owner struct {
	cell   *cell
	actual *actualText
}

type owned struct {
	mcid int
	owner
}

// actualText is the text that an element states for all its content.
type actualText struct{ text string }

type cell struct {
	page.TaggedCell
	row *row
	// index is its place in the row.
	index int
}

type row struct {
	table *table
	index int
	cells []*cell
	// stream is where the row's first content lies, or 0 if it has none.
	stream int
	// loose is true of a row that stands in for a missing TR.
	loose bool
}

type table struct {
	number int
	rows   []*row
	// broken says that some of its elements are missing from the file, so that its grid cannot be told.
	broken bool
	// damaged says that this is no editor's doing.
	damaged bool
}

// New does no work: the tree is read when a page with marked content first needs it.
func New(doc *pdf.Document) *Tree {
	return &Tree{index: sync.OnceValue(func() *index {
		root := doc.Catalog().Key("StructTreeRoot")
		w := walker{
			index: index{owners: map[int][]owned{}, damaged: map[int]bool{}, lostBranch: root.IsBroken()}, roles: root.Key("RoleMap"), classes: root.Key("ClassMap"),
			known: map[string]string{}, seen: map[int]uint64{}, deepest: doc.Limits().Nesting,
		}
		w.kids(root.Fleeting().Key("K"), place{})
		for _, t := range w.tables {
			t.layOut()
		}
		w.settle()
		return &w.index
	})}
}

// settle orders the owners. The last to claim a mark has it, unless its table is broken.
func (x *index) settle() {
	for stream, list := range x.owners {
		slices.SortStableFunc(list, func(a, b owned) int { return cmp.Compare(a.mcid, b.mcid) })
		kept := list[:0]
		for i, o := range list {
			switch {
			case i+1 < len(list) && list[i+1].mcid == o.mcid:
			case o.cell != nil && o.cell.row.table.broken:
				x.damaged[stream] = x.damaged[stream] || o.cell.row.table.damaged
			default:
				kept = append(kept, o)
			}
		}
		if x.owners[stream] = kept; len(kept) == 0 {
			delete(x.owners, stream)
		}
	}
}

func (x *index) ownerOf(mark pdf.Mark) owner {
	list := x.owners[mark.Stream]
	if at, ok := slices.BinarySearchFunc(list, mark.MCID, func(o owned, mcid int) int { return cmp.Compare(o.mcid, mcid) }); ok {
		return list[at].owner
	}
	return owner{}
}
