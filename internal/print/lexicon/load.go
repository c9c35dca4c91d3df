package lexicon

import (
	"embed"
	"maps"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/currency"
)

//go:embed languages/*.yaml
var files embed.FS

// node is a word of a wording. Its roles are those of the wording that ends with it.
type node struct {
	next map[string]*node
	// apart holds the roles that it has only with no other word beside it.
	role, apart Role
	// local holds the roles that it has in one language only.
	local map[string]*node
	// ahead holds the roles of all wordings that start with it.
	ahead Role
}

// compound is a wording that may be the start or the end of a longer word.
type compound struct {
	word string
	role Role
}

// book is all the languages together.
type book struct {
	root          node
	starts, tails []compound
	// compounded holds their roles.
	compounded Role
	months     map[string]int
	weekdays   []string
	// standIns and dittos hold what stands for a figure or a text, in lower case and without spaces. Nil is true, and missing false.
	standIns, dittos map[string]bool
	// currencies gives the ISO 4217 code of each sign and abbreviation, and of each code in use that is no word.
	currencies map[string]string
}

var builtIn = sync.OnceValue(func() *book {
	b := &book{months: map[string]int{}, standIns: map[string]bool{}, dittos: map[string]bool{}, currencies: map[string]string{}}
	for query := currency.Query(); query.Next(); {
		b.currencies[query.Unit().String()] = query.Unit().String()
	}
	entries, _ := files.ReadDir("languages")
	for _, entry := range entries {
		var lists map[string]string
		data, _ := files.ReadFile("languages/" + entry.Name())
		if err := yaml.Unmarshal(data, &lists); err != nil {
			panic("lexicon: " + entry.Name() + ": " + err.Error())
		}
		for _, key := range slices.Sorted(maps.Keys(lists)) {
			for i, item := range strings.Split(lists[key], ",") {
				b.add(strings.TrimSuffix(entry.Name(), ".yaml"), key, i, strings.TrimSpace(item))
			}
		}
	}
	for printed, code := range b.currencies {
		if printed == code {
			b.root.grow(code, Currency).role |= Currency
		}
	}
	return b
})

// add takes in the i-th item of a list.
func (b *book) add(language, key string, i int, item string) {
	switch key {
	case "months":
		for _, name := range Words(item) {
			b.months[name] = i + 1
		}
	case "weekdays":
		b.weekdays = append(b.weekdays, Words(item)...)
	case "nil", "missing":
		b.standIns[item] = key == "nil"
	case "ditto":
		b.dittos[item] = true
	case "currency_signs":
		sign, code, _ := strings.Cut(item, " ")
		b.currencies[sign] = code
	case "not_currencies":
		delete(b.currencies, item)
	default:
		role := labelRoles[key] | otherRoles[key]
		if role == 0 {
			panic("lexicon: " + language + ".yaml has the unknown key " + key)
		}
		b.addWording(language, item, role)
	}
}

func (b *book) addWording(language, wording string, role Role) {
	n := b.root.grow(wording, role)
	if strings.HasPrefix(wording, "~") {
		if n.local == nil {
			n.local = map[string]*node{}
		}
		if n.local[language] == nil {
			n.local[language] = &node{}
		}
		n = n.local[language]
	}
	switch {
	case strings.Contains(wording, "="):
		n.apart |= role
		return
	case strings.HasPrefix(wording, "-"):
		b.tails, b.compounded = append(b.tails, compound{Words(wording)[0], role}), b.compounded|role
	case strings.HasSuffix(wording, "-"):
		b.starts, b.compounded = append(b.starts, compound{Words(wording)[0], role}), b.compounded|role
	}
	n.role |= role
}

// grow gives the node that a wording ends in, and makes it if need be.
func (n *node) grow(wording string, role Role) *node {
	for t := range tokens(wording) {
		n = n.child(t.word)
		if n.ahead |= role; strings.HasPrefix(wording[t.to:], ".") {
			n = n.child(".")
		}
	}
	return n
}

// leadsTo reports whether a wording of a role goes on with a word.
func (n *node) leadsTo(word string, role Role) bool {
	next := n.next[word]
	return next != nil && next.ahead.Has(role)
}

func (n *node) child(word string) *node {
	if n.next == nil {
		n.next = map[string]*node{}
	}
	if n.next[word] == nil {
		n.next[word] = &node{}
	}
	return n.next[word]
}
