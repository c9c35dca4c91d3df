package wording

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/crossfoot/crossfoot/internal/lazy"
)

// pattern is a regular expression that is compiled on first use, and only tried on
// texts that hold one of its cues. Most pages then compile and run none.
type pattern struct {
	compiled func() *regexp.Regexp
	cues     []string
	// openings has a bit for the first two bytes of each cue. It is nil if a cue is shorter.
	openings *[32]uint32
}

// newPattern takes cues in lower case, parted by bars. Every match must hold one.
func newPattern(cues, expr string) pattern {
	p := pattern{lazy.Regexp(expr), strings.Split(cues, "|"), new([32]uint32)}
	for _, cue := range p.cues {
		if len(cue) < 2 {
			p.openings = nil
			break
		}
		p.openings[cue[0]%32] |= 1 << (cue[1] % 32)
	}
	return p
}

// mayBeCued rules out most short texts in one pass. The last five bits of an ASCII letter are the same in either case.
func (p pattern) mayBeCued(text string) bool {
	for i := 0; i+1 < len(text) && p.openings != nil; i++ {
		if text[i]|text[i+1] >= utf8.RuneSelf || p.openings[text[i]%32]>>(text[i+1]%32)&1 == 1 {
			return true
		}
	}
	return p.openings == nil
}

func (p pattern) cued(text string) bool {
	if !p.mayBeCued(text) {
		return false
	}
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
