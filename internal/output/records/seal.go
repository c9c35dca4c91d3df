package records

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"unicode/utf16"

	"github.com/crossfoot/crossfoot/table"
)

// Version is the version of a records file.
const Version = 1

// FieldsKey is the key of a record that holds its fields. --set may not use it.
const FieldsKey = "fields"

// Record is one row's fields, and the keys that --set adds beside them.
type Record struct {
	Fields map[string]string
	Set    map[string]string
}

// Of lists the records of a table that [Schema.Apply] made.
func Of(t *table.Table, set map[string]string) []Record {
	var list []Record
	for _, row := range t.Grid()[t.HeaderRows:] {
		fields := make(map[string]string, len(row))
		for col, c := range row {
			fields[t.Columns[col].Name] = c.Text
		}
		list = append(list, Record{Fields: fields, Set: set})
	}
	return list
}

// MarshalJSON gives the record's canonical form.
func (r Record) MarshalJSON() ([]byte, error) {
	members := quoted(r.Set)
	members[FieldsKey] = object(quoted(r.Fields))
	return object(members), nil
}

// Seal is the SHA-256 of the list in the canonical JSON of RFC 8785.
func Seal(list []Record) string {
	sum := sha256.New()
	sum.Write([]byte("["))
	for i, r := range list {
		if i > 0 {
			sum.Write([]byte(","))
		}
		canonical, _ := r.MarshalJSON()
		sum.Write(canonical)
	}
	sum.Write([]byte("]"))
	return hex.EncodeToString(sum.Sum(nil))
}

func quoted(values map[string]string) map[string][]byte {
	members := make(map[string][]byte, len(values)+1)
	for key, value := range values {
		members[key] = appendString(nil, value)
	}
	return members
}

// object sorts its keys by UTF-16 code units, as section 3.2.3 of the RFC says.
func object(members map[string][]byte) []byte {
	keys := slices.SortedFunc(maps.Keys(members), func(a, b string) int {
		return slices.Compare(utf16.Encode([]rune(a)), utf16.Encode([]rune(b)))
	})
	out := []byte{'{'}
	for i, key := range keys {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(append(appendString(out, key), ':'), members[key]...)
	}
	return append(out, '}')
}

var shortEscapes = [...]byte{'\b': 'b', '\t': 't', '\n': 'n', '\f': 'f', '\r': 'r', '"': '"', '\\': '\\'}

// appendString escapes only what JSON must. encoding/json also escapes U+2028 and
// U+2029, which would change the seal.
func appendString(out []byte, text string) []byte {
	out = append(out, '"')
	for _, r := range text {
		switch {
		case int(r) < len(shortEscapes) && shortEscapes[r] != 0:
			out = append(out, '\\', shortEscapes[r])
		case r < ' ':
			out = fmt.Appendf(out, `\u%04x`, r)
		default:
			out = append(out, string(r)...)
		}
	}
	return append(out, '"')
}
