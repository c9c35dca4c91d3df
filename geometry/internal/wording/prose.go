package wording

import (
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/lexicon"
)

// Unfinished reports whether a label cannot end with this word.
func Unfinished(word string) bool {
	return word == "&" || len(word) > 1 && strings.ContainsAny(word[len(word)-1:], ",-/") || strings.HasSuffix(word, "\u00ad") ||
		lexicon.Is(word, lexicon.Joining)
}

// Plain is [figure.Size].
func Plain(text string) (float64, bool) { return figure.Size(text) }
