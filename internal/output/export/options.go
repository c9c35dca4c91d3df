package export

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/output/records"
)

// Options say what to write of a document. The zero value is the default. Jobs
// store them as JSON.
type Options struct {
	// Tables picks the tables to write. The zero value takes all.
	Tables Choice `json:"tables,omitzero"`
	// Records maps the tables onto named fields.
	Records *records.Schema `json:"records,omitempty"`
	// Set holds the keys that each record gets beside its fields.
	Set map[string]string `json:"set,omitempty"`

	// AsPrinted writes each cell's printed text rather than its value.
	AsPrinted bool `json:"as_printed,omitempty"`
	// DataOnly leaves out section, subtotal, total and carried rows.
	DataOnly bool `json:"data_only,omitempty"`
	// SourceColumns adds each row's file and page.
	SourceColumns bool `json:"source_columns,omitempty"`
	// FlagsColumn adds a column that names each row's flagged cells.
	FlagsColumn bool `json:"flags_column,omitempty"`
	// Delimiter is one character, or "tab". Empty is a comma.
	Delimiter string `json:"delimiter,omitempty"`
	// BOM begins a CSV with the byte-order mark by which Excel knows UTF-8.
	BOM bool `json:"bom,omitempty"`

	// Shared says that other documents go to the same output, so that even a
	// document's only table needs a mark.
	Shared bool `json:"-"`
}

// Validate names the first option that cannot be used with the format.
func (o Options) Validate(format Format) error {
	if err := format.validate(); err != nil {
		return err
	}
	if _, err := o.delimiter(); err != nil {
		return err
	}
	for key, value := range o.Set {
		if key == "" || key == records.FieldsKey {
			return fault.New(fault.BadOption, "--set cannot use the key %q; choose another", key)
		}
		if !utf8.ValidString(key) || !utf8.ValidString(value) {
			return fault.New(fault.BadOption, "--set %q is not UTF-8; check the terminal's encoding", key+"="+value)
		}
	}
	if o.Records != nil {
		if err := o.Records.Validate(); err != nil {
			return fault.New(fault.BadOption, "%v", err)
		}
	} else if format == Records {
		return fault.New(fault.BadOption, "the records format needs a schema; give --profile with a records section, or --profile bank or invoice")
	}
	return o.Tables.validate()
}

func (o Options) delimiter() (rune, error) {
	switch strings.ToLower(o.Delimiter) {
	case "", "comma":
		return ',', nil
	case "tab", `\t`, "\t":
		return '\t', nil
	case "semicolon":
		return ';', nil
	}
	r, size := utf8.DecodeRuneInString(o.Delimiter)
	if size < len(o.Delimiter) || r == '"' || r == utf8.RuneError || unicode.IsControl(r) {
		return 0, fault.New(fault.BadOption, "--delimiter is %q; give one character such as ; or the word tab", o.Delimiter)
	}
	return r, nil
}
