package wording

import (
	"strconv"
	"strings"
)

// Unfinished reports whether a label cannot end with this word.
func Unfinished(word string) bool {
	switch strings.ToLower(word) {
	case "and", "or", "of", "the", "to", "for", "from", "in", "on", "by", "with", "at", "per", "than", "&",
		"und", "oder", "der", "für", "von", "mit", "et", "de", "des", "du", "la", "del", "por", "para":
		return true
	}
	return len(word) > 1 && strings.ContainsAny(word[len(word)-1:], ",-/") || strings.HasSuffix(word, "\u00ad")
}

// Plain reads a number roughly, with commas and spaces taken to group its digits.
// It serves to compare the sizes of figures, never to give their values.
func Plain(text string) (float64, bool) {
	value, err := strconv.ParseFloat(strings.Map(func(r rune) rune {
		switch r {
		case ',', ' ', '%', '$', '€', '£':
			return -1
		case '−', '–':
			return '-'
		}
		return r
	}, text), 64)
	return value, err == nil
}
