package batch

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"strings"
)

// named makes names and stems unique, also on a disk that ignores case. Equal
// names get the folders above them until they differ: jan/a.pdf and feb/a.pdf.
// Names that differ only in their extension keep it: a.pdf.json and a.png.json.
func named(inputs []Input) []Input {
	for grown := true; grown; {
		grown = false
		clashes := counted(inputs, func(in Input) string { return in.Name })
		for i, in := range inputs {
			if clashes[in.Name] > 1 {
				inputs[i].Name = withParent(in)
				grown = grown || inputs[i].Name != in.Name
			}
		}
	}
	clashes := counted(inputs, func(in Input) string { return strings.ToLower(bare(in)) })
	taken := map[string]bool{}
	for i, in := range inputs {
		first := bare(in)
		if clashes[strings.ToLower(first)] > 1 {
			first = in.Name
		}
		stem := first
		for n := 2; taken[strings.ToLower(stem)]; n++ {
			stem = fmt.Sprintf("%s-%d", first, n)
		}
		inputs[i].Stem, taken[strings.ToLower(stem)] = stem, true
	}
	return inputs
}

// counted takes a path that was typed twice for one.
func counted(inputs []Input, key func(Input) string) map[string]int {
	counts, seen := make(map[string]int, len(inputs)), make(map[string]bool, len(inputs))
	for _, in := range inputs {
		if label := filepath.Clean(in.Label); !seen[label] {
			seen[label] = true
			counts[key(in)]++
		}
	}
	return counts
}

func withParent(in Input) string {
	above, ok := strings.CutSuffix(filepath.ToSlash(absolute(in.Label)), "/"+in.Name)
	if !ok || above == "" {
		return in.Name
	}
	return path.Base(above) + "/" + in.Name
}

func bare(in Input) string {
	if in.folder || !namedAsDocument(in.Name) {
		return in.Name
	}
	return strings.TrimSuffix(in.Name, path.Ext(in.Name))
}

// NaturalCompare puts page2 before page10, whatever the case and leading zeros,
// and a page before its extra ones: 7.png, 7-back.png, 7a.png.
func NaturalCompare(a, b string) int {
	x, y := strings.ToLower(strings.TrimSuffix(a, path.Ext(a))), strings.ToLower(strings.TrimSuffix(b, path.Ext(b)))
	for x != "" && y != "" {
		m, n := leadingDigits(x), leadingDigits(y)
		order := cmp.Compare(x[0], y[0])
		if m > 0 && n > 0 {
			p, q := strings.TrimLeft(x[:m], "0"), strings.TrimLeft(y[:n], "0")
			order = cmp.Or(len(p)-len(q), strings.Compare(p, q))
		}
		if order != 0 {
			return order
		}
		x, y = x[max(m, 1):], y[max(n, 1):]
	}
	return cmp.Or(len(x)-len(y), strings.Compare(a, b))
}

func leadingDigits(s string) int { return len(s) - len(strings.TrimLeft(s, "0123456789")) }
