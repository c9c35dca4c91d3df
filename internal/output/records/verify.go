package records

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/crossfoot/crossfoot/internal/fault"
)

// Verdict is what came of checking one sealed list.
type Verdict struct {
	Records int
	// Stated is the seal in the file, and Computed that of the records in it.
	Stated, Computed string
	// Source is the SHA-256 that the file gives for its source.
	Source string
}

// Intact reports whether the records are the ones that were sealed.
func (v Verdict) Intact() bool { return strings.EqualFold(v.Stated, v.Computed) }

// Verify checks each sealed list in r. Spacing and the order of keys may have
// changed. It reads token by token, because json.Unmarshal would let a second
// key of the same name, or in other case, hide from the seal what another program
// then reads.
func Verify(r io.Reader) ([]Verdict, error) {
	in := sealedReader{json.NewDecoder(transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder())))}
	var verdicts []Verdict
	for len(verdicts) == 0 || in.More() {
		v, err := in.list()
		switch {
		case fault.KindOf(err) != "":
			return nil, err
		case errors.Is(err, io.EOF) && in.InputOffset() == 0:
			return nil, fault.New(fault.Empty, "the file is empty; write it again with extract --format records")
		case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
			return nil, fault.New(fault.Damaged, "the file is cut short; copy it again")
		case err != nil:
			return nil, fault.New(fault.Damaged, "it is not a records file (%v); write one with extract --format records", err)
		}
		verdicts = append(verdicts, v)
	}
	if _, err := in.Token(); !errors.Is(err, io.EOF) {
		return nil, fault.New(fault.Damaged, "something else follows the records; copy the file again")
	}
	return verdicts, nil
}

type sealedReader struct{ *json.Decoder }

func (in sealedReader) list() (Verdict, error) {
	var v Verdict
	var list []Record
	var version int
	err := in.object(func(key string) (err error) {
		switch key {
		case "schema":
			if err = in.Decode(&version); err == nil && version > Version {
				err = fault.New(fault.Unsupported, "its records have version %d, and this crossfoot knows up to %d; upgrade crossfoot", version, Version)
			}
		case "records":
			list, err = in.records()
		case "seal":
			v.Stated, err = in.text(key)
		case "sha256":
			v.Source, err = in.text(key)
		default:
			if strings.EqualFold(key, "records") {
				return fmt.Errorf("the key %q would pass for the records", key)
			}
			err = in.Decode(new(json.RawMessage))
		}
		return err
	})
	if err == nil && (list == nil || v.Stated == "") {
		err = errors.New(`it needs both "records" and "seal"`)
	}
	v.Records, v.Computed = len(list), Seal(list)
	return v, err
}

func (in sealedReader) records() ([]Record, error) {
	list := []Record{}
	if err := in.expect('['); err != nil {
		return nil, err
	}
	for in.More() {
		r := Record{Set: map[string]string{}}
		err := in.object(func(key string) (err error) {
			if key != FieldsKey {
				r.Set[key], err = in.text(key)
				return err
			}
			r.Fields = map[string]string{}
			return in.object(func(name string) (err error) {
				r.Fields[name], err = in.text(name)
				return err
			})
		})
		if err == nil && r.Fields == nil {
			err = errors.New("it has no fields")
		}
		if err != nil {
			return nil, fmt.Errorf("record %d: %w", len(list)+1, err)
		}
		list = append(list, r)
	}
	return list, in.expect(']')
}

func (in sealedReader) object(member func(key string) error) error {
	if err := in.expect('{'); err != nil {
		return err
	}
	seen := map[string]bool{}
	for in.More() {
		key, err := in.text("a key")
		if err != nil {
			return err
		}
		if seen[key] {
			return fmt.Errorf("the key %q is there twice", key)
		}
		seen[key] = true
		if err := member(key); err != nil {
			return err
		}
	}
	return in.expect('}')
}

func (in sealedReader) text(what string) (string, error) {
	token, err := in.Token()
	text, ok := token.(string)
	if err == nil && !ok {
		err = fmt.Errorf("%q is not a string", what)
	}
	return text, err
}

func (in sealedReader) expect(delim json.Delim) error {
	token, err := in.Token()
	if err == nil && token != delim {
		err = fmt.Errorf("%v is missing at byte %d", delim, in.InputOffset())
	}
	return err
}
