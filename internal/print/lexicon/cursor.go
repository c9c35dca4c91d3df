package lexicon

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Cursor reads a stock phrase from a text, a wording at a time. A copy keeps its place.
type Cursor struct {
	lexicon Lexicon
	text    string
	next    token
	// End is the offset after what was last taken.
	End int
	// Digits are those of the last number taken.
	Digits string
}

// Scan puts a cursor at the start of a text.
func Scan(text string) Cursor { return Lexicon{}.scan(text) }

func (l Lexicon) scan(text string) Cursor {
	return Cursor{lexicon: l, text: text, next: tokenAt(text, 0)}
}

// Done reports whether nothing but punctuation is left.
func (c *Cursor) Done() bool { return c.next.from == len(c.text) }

// Start is the offset of the next word, number or currency sign.
func (c *Cursor) Start() int { return c.next.from }

// Gap is the punctuation and space before it.
func (c *Cursor) Gap() string { return c.text[c.End:c.next.from] }

// Rest is the text after what was last taken.
func (c *Cursor) Rest() string { return c.text[c.End:] }

// MoveTo takes the text up to an offset.
func (c *Cursor) MoveTo(offset int) { c.End, c.next = offset, tokenAt(c.text, offset) }

// Skip takes one word, number or currency sign.
func (c *Cursor) Skip() {
	if c.next.word == anyNumber {
		c.Digits = c.text[c.next.from:c.next.to]
	}
	c.MoveTo(c.next.to)
}

// TakeWord takes one word, if that comes next.
func (c *Cursor) TakeWord() bool { return c.skipIf(c.next.lettered()) }

// TakeNumber takes a run of digits, if that comes next.
func (c *Cursor) TakeNumber() bool { return c.skipIf(c.next.word == anyNumber) }

func (c *Cursor) skipIf(wanted bool) bool {
	if wanted {
		c.Skip()
	}
	return wanted
}

// Take takes the longest wording that has one of the roles, if one comes next.
func (c *Cursor) Take(role Role) bool {
	roles, after := c.match(role)
	if roles != 0 {
		*c = after
	}
	return roles != 0
}

// match gives those of the wanted roles that the next wordings have, and the cursor after the longest.
func (c *Cursor) match(wanted Role) (roles Role, after Cursor) {
	b := builtIn()
	if roles = wanted & b.inWord(c.next.word, wanted); roles != 0 {
		after = *c
		after.Skip()
	}
	for i, n := range [...]*node{&b.root, c.lexicon.extra} {
		if n == nil || i == 0 && !n.leadsTo(c.next.word, wanted) {
			continue
		}
		for at := *c; !at.Done(); {
			if next := n.next[at.next.word]; next != nil {
				n = next
			} else if i > 0 && at.End > c.End && at.TakeNumber() {
				continue // a profile's wordings are kept without their numbers
			} else {
				break
			}
			at.Skip()
			role := c.roleOf(n, at)
			if dotted := n.next["."]; dotted != nil && strings.HasPrefix(at.Rest(), ".") {
				n, at.End = dotted, at.End+1
				role |= c.roleOf(n, at)
			}
			if roles |= role & wanted; role.Has(wanted) && at.End > after.End {
				after = at
			}
		}
	}
	return roles, after
}

// roleOf gives the roles of the wording that runs from c to after.
func (c *Cursor) roleOf(n *node, after Cursor) Role {
	role, apart := n.role, n.apart
	for language, local := range n.local {
		if c.lexicon.language == language || c.lexicon.language == AnyLanguage {
			role, apart = role|local.role, apart|local.apart
		}
	}
	if apart != 0 && (c.End == 0 || strings.TrimSpace(c.Gap()) != "") && (after.Done() || strings.ContainsAny(after.Gap(), ")]）")) {
		role |= apart
	}
	return role
}

// inWord gives the roles that a word has by its start or end, or by being a currency sign.
func (b *book) inWord(word string, wanted Role) (roles Role) {
	const shortestCompound = 8
	if r, _ := utf8.DecodeRuneInString(word); wanted.Has(Currency) && IsCurrencySign(r) {
		return Currency
	}
	if len(word) < shortestCompound || !b.compounded.Has(wanted) {
		return 0
	}
	for _, p := range b.starts {
		if p.role.Has(wanted) && word[0] == p.word[0] && strings.HasPrefix(word, p.word) {
			roles |= p.role
		}
	}
	for _, p := range b.tails {
		if p.role.Has(wanted) && strings.HasSuffix(word, p.word) {
			roles |= p.role
		}
	}
	return roles
}

// Is reports whether a text is one wording of a role and nothing else.
func Is(text string, role Role) bool {
	c := Scan(text)
	return c.Start() == 0 && c.Take(role) && c.Rest() == ""
}

// PageNumber is a printed "page 3 of 5", between two offsets. Without "of 5", Of is zero.
type PageNumber struct{ Number, Of, From, To int }

// FindPageNumber gives the first folio in a text.
func FindPageNumber(text string) (PageNumber, bool) {
	const mostDigits = 5
	for c := Scan(text); !c.Done(); c.Skip() {
		after, p := c, PageNumber{From: c.Start()}
		if !after.Take(Folio) || len(after.Digits) > mostDigits || strings.ContainsAny(text[p.From:after.End], ",;()$") {
			continue
		}
		p.Number, _ = strconv.Atoi(after.Digits)
		p.Of, p.To = after.TakeFolios(), after.End
		if r, _ := utf8.DecodeRuneInString(after.Rest()); unicode.IsSpace(r) || strings.Trim(after.Rest(), ".)]") == "" {
			return p, true
		}
	}
	return PageNumber{}, false
}

// TakeFolios takes the "of 5" or "/5" that may follow a page's number, and gives 5 or zero.
func (c *Cursor) TakeFolios() (of int) {
	if c.Take(Folios) || strings.TrimSpace(c.Gap()) == "/" && c.TakeNumber() {
		of, _ = strconv.Atoi(c.Digits)
	}
	return of
}
