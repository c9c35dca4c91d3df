// Package odds answers the questions of layout with small boosted trees.
//
// A caller measures what bears on a [Question] and writes it down as [Evidence], always
// the same measures in the same order. Measures are rounded to 64ths, and trees only
// compare and add integers, so an answer has the same bits on every processor.
//
// train/layout fits the trees. weights/record.json lists the measures that they were fitted
// on, and how they did on publications that were left out. Adding, removing or redefining
// a measure means fitting them again.
package odds

import (
	"embed"
	"encoding/binary"
	"math"
	"sync"

	"github.com/crossfoot/crossfoot/internal/packed"
)

// Question is a decision that has a model. Each is about one or two sets of words, a and b.
type Question int

// The questions, in the order in which a page meets them.
const (
	Prose  Question = iota // is the paragraph a running text, and no table's cell?
	Member                 // does line b belong to the table of line a?
	Header                 // is line a part of the header?
	Gutter                 // are the words a and b, on either side of a gap, in different columns?
	Space                  // do the neighbours a and b of one phrase lie in different cells?
	Span                   // does heading a stand for just the columns from that of b[0] to that of b[1]?
	Stack                  // is b the next line of the heading a?
	Break                  // does line b start another row than line a?
	Table                  // are the words a in a table?
	Whole                  // are they one whole table, and nothing else?
	Questions
)

func (q Question) String() string {
	return [...]string{"prose", "member", "header", "gutter", "space", "span", "stack", "break", "table", "whole"}[q]
}

// Judge gives the log odds of a yes. Only a teacher calls about, to learn which words are meant.
type Judge func(q Question, e *Evidence, about func() (a, b []*packed.Word)) float64

// Unit is a log odds of one in a leaf.
const Unit = 1024

// Leaf stands for the measure in a node that has none.
const Leaf = -1

// Trees is a model: its trees one after the other, each node before its left branch.
// A node is three numbers. A fork has a measure, the greatest value that goes left, and the
// distance to its right branch. A leaf has [Leaf], its log odds, and the distance to the next tree.
type Trees []int16

// Odds sums the trees' leaves for some evidence.
func (t Trees) Odds(values []int16) float64 {
	sum := 0
	for at := 0; at < len(t); {
		switch measure := t[at]; {
		case measure == Leaf:
			sum, at = sum+int(t[at+1]), at+int(t[at+2])
		case values[measure] <= t[at+1]:
			at += 3
		default:
			at += int(t[at+2])
		}
	}
	return float64(sum) / Unit
}

//go:embed weights/*.bin
var weights embed.FS

// Shipped gives the models that train/layout wrote.
var Shipped = sync.OnceValue(func() *[Questions]*Forest {
	var models [Questions]*Forest
	for q := range Questions {
		models[q] = shippedTrees(q).Forest()
	}
	return &models
})

func shippedTrees(q Question) Trees {
	data, err := weights.ReadFile("weights/" + q.String() + ".bin")
	trees := make(Trees, len(data)/2)
	if err == nil {
		_, err = binary.Decode(data, binary.LittleEndian, []int16(trees))
	}
	if err != nil {
		panic(err)
	}
	return trees
}

// Chance turns log odds into a probability, to two places.
func Chance(odds float64) float64 { return math.Round(100/(1+math.Exp(-odds))) / 100 }
