// Package study lets train/layout put its own judge in the place of geometry's models, and so
// learn from the very measures that geometry takes. It is for that program alone, and may change.
package study

import (
	"cmp"
	"slices"

	"github.com/crossfoot/crossfoot/geometry/internal/layout"
	"github.com/crossfoot/crossfoot/geometry/internal/odds"
	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/page"
)

type (
	// Question is a decision that has a model.
	Question = odds.Question
	// Evidence is the measures for one question.
	Evidence = odds.Evidence
	// Judge gives the log odds of a yes.
	Judge = odds.Judge
	// Word is a word as geometry holds it.
	Word = packed.Word
	// Trees is a model.
	Trees = odds.Trees
)

// The questions, and the constants of the trees' format.
const (
	Prose     = odds.Prose
	Member    = odds.Member
	Header    = odds.Header
	Gutter    = odds.Gutter
	Space     = odds.Space
	Span      = odds.Span
	Stack     = odds.Stack
	Break     = odds.Break
	Table     = odds.Table
	Whole     = odds.Whole
	Questions = odds.Questions
	Unit      = odds.Unit
	Leaf      = odds.Leaf
)

// Search looks for the upright tables of a page, and asks the judge at every choice.
func Search(p *page.Page, judge Judge) {
	words := make([]*packed.Word, len(p.Words))
	for i := range words {
		words[i] = new(packed.WordOf(&p.Words[i]))
	}
	slices.SortStableFunc(words, func(a, b *packed.Word) int {
		return cmp.Or(cmp.Compare(a.Box.Top, b.Box.Top), cmp.Compare(a.Box.X0, b.Box.X0))
	})
	layout.Find(layout.Page{Page: p, Words: words}, nil, layout.Options{Judge: judge})
}
