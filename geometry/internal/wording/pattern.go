package wording

import (
	"regexp"
	"strings"

	"github.com/crossfoot/crossfoot/internal/lazy"
)

// pattern is a regular expression that is compiled on first use, and only tried on
// texts that hold one of its cues. Most pages then compile and run none.
type pattern struct {
	compiled func() *regexp.Regexp
	cues     []string
}

// newPattern takes cues in lower case, parted by bars. Every match must hold one.
func newPattern(cues, expr string) pattern {
	return pattern{lazy.Regexp(expr), strings.Split(cues, "|")}
}

func (p pattern) cued(text string) bool {
	lower := strings.ToLower(text)
	for _, cue := range p.cues {
		if strings.Contains(lower, cue) {
			return true
		}
	}
	return false
}

func (p pattern) matches(text string) bool { return p.cued(text) && p.compiled().MatchString(text) }

// starts is matches for a pattern that is anchored at the start, with its cue there.
func (p pattern) starts(text string) bool {
	for _, cue := range p.cues {
		if len(text) >= len(cue) && strings.EqualFold(text[:len(cue)], cue) {
			return p.compiled().MatchString(text)
		}
	}
	return false
}

// find gives the first match and its groups, or nil.
func (p pattern) find(text string) []string {
	if !p.cued(text) {
		return nil
	}
	return p.compiled().FindStringSubmatch(text)
}

// places gives the start and end of each match.
func (p pattern) places(text string) [][]int {
	if !p.cued(text) {
		return nil
	}
	return p.compiled().FindAllStringIndex(text, -1)
}

func (p pattern) replace(text, with string) string {
	if !p.cued(text) {
		return text
	}
	return p.compiled().ReplaceAllString(text, with)
}

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }
