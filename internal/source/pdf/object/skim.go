package object

import (
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"

	"github.com/crossfoot/crossfoot/internal/source/pdf/lex"
)

// garbled is the number of no object. An entry that cannot be parsed refers to it, and so is lost.
const garbled = -1

// Raw is an object that is read from the file's text only as far as is asked, and
// of which nothing is kept. It is for the structure tree, which has several
// dictionaries for every cell, each needed once. The zero Raw is null.
type Raw struct {
	file *File
	// text is the whole object, the bytes of a name, or once it is looked up what a reference leads to.
	text []byte
	// number is that of a number or a reference.
	number float64
	form   form
	// parsed stands in where pdfcpu has read the object.
	parsed types.Object
}

type form uint8

const (
	parsedForm form = iota
	numberForm
	referenceForm
	nameForm
	arrayForm
	dictForm
	otherForm
)

// Raw gives an entry of a dictionary without loading it.
func (v Value) Raw(name string) Raw { return v.file.raw(v.entry(name)) }

// Value parses and resolves the object.
func (r *Raw) Value() Value {
	o := r.parsed
	switch r.form {
	case parsedForm:
	case numberForm:
		o = types.Float(r.number)
	case referenceForm:
		o = types.IndirectRef{ObjectNumber: types.Integer(r.number)}
	case nameForm:
		o = types.Name(r.text)
	default:
		if o, _ = r.file.parse(r.text); o == nil {
			o = types.IndirectRef{ObjectNumber: garbled}
		}
	}
	return r.file.resolve(o)
}

// IsAbsent is true of an entry that the dictionary does not have.
func (r *Raw) IsAbsent() bool { return r.form == parsedForm && r.parsed == nil }

// ID is the number that a reference leads to, or 0.
func (r *Raw) ID() int {
	if r.form != referenceForm {
		return 0
	}
	return int(r.number)
}

// InPlace gives a number that takes no loading to know.
func (r *Raw) InPlace() (float64, bool) { return r.number, r.form == numberForm }

// Number is that of [Value.Number].
func (r *Raw) Number() (float64, bool) {
	if r.form == referenceForm || r.parsed != nil {
		return r.Value().Number()
	}
	return r.InPlace()
}

// Name is that of [Value.Name], and must not be changed.
func (r *Raw) Name() []byte {
	if r.form == nameForm {
		return r.text
	}
	return []byte(r.Value().Name())
}

// opened gives a scanner after the bracket of an array or a dictionary, and says which it is.
// It is neither where the text is not at hand.
func (r *Raw) opened() (lex.Scanner, lex.Kind) {
	var s lex.Scanner
	switch {
	case r.text == nil && r.form == referenceForm && r.file.index != nil:
		r.text = r.file.index.text(int(r.number))
	case r.form == nameForm || r.form == otherForm:
		return s, lex.End
	}
	s.Data = r.text
	kind := s.Next().Kind
	return s, kind
}

// AppendEach appends what [Value.Each] yields.
func (r *Raw) AppendEach(list []Raw) []Raw {
	if r.IsAbsent() {
		return list
	}
	switch s, kind := r.opened(); {
	case kind == lex.DictOpen || r.form == numberForm || r.form == nameForm:
		return append(list, *r)
	case kind == lex.ArrayOpen && (r.form == arrayForm || isWellFormed(r.text)):
		if all, ok := r.file.appendElements(list, &s); ok {
			return all
		}
	}
	v := r.Value()
	array, isArray := v.object.(types.Array)
	if !isArray && (!v.IsNull() || v.IsLost()) {
		return append(list, *r)
	}
	for _, element := range array {
		list = append(list, v.file.raw(element))
	}
	return list
}

func (f *File) raw(o types.Object) Raw {
	if ref, ok := o.(types.IndirectRef); ok {
		return Raw{file: f, form: referenceForm, number: float64(ref.ObjectNumber)}
	}
	return Raw{file: f, parsed: o}
}

// appendElements is not ok unless the array holds only numbers, names, references and dictionaries.
func (f *File) appendElements(list []Raw, s *lex.Scanner) (_ []Raw, ok bool) {
	for {
		from := s.Pos
		t := s.Next()
		if t.Kind == lex.ArrayClose {
			return list, true
		}
		list = append(list, Raw{})
		if element := &list[len(list)-1]; !f.skim(s, &t, from, element) || element.form == arrayForm || element.form == otherForm {
			return nil, false
		}
	}
}

// Pick sets entries to those of a dictionary that have the given keys. If the object is no
// dictionary in good order, it gives what it is instead, such as a number or something lost.
func (r *Raw) Pick(keys []string, entries []Raw) (other Value) {
	if s, kind := r.opened(); kind == lex.DictOpen && r.file.pick(&s, keys, entries) {
		return Value{}
	}
	v := r.Value()
	for i, key := range keys {
		entries[i] = v.Raw(key)
	}
	return v
}

func (f *File) pick(s *lex.Scanner, keys []string, entries []Raw) bool {
	clear(entries)
	var unwanted Raw
	for key := s.Next(); key.Kind != lex.DictClose; {
		entry := &unwanted
		for i := 0; i < len(keys) && len(key.Bytes) > 0; i++ {
			if key.Bytes[0] == keys[i][0] && string(key.Bytes) == keys[i] && entries[i].IsAbsent() {
				entry = &entries[i]
				break
			}
		}
		from := s.Pos
		if t := s.Next(); key.Kind != lex.Name || !f.skim(s, &t, from, entry) {
			return false
		}
		// Some producers write numbers such as 1e-05, which are two tokens.
		if key = s.Next(); key.Kind == lex.Keyword && entry == &unwanted && entry.form == numberForm && !key.Is(lex.Keyword, "endobj") {
			key = s.Next()
		}
	}
	return true
}

// skim passes over the object that starts with t, at from, and notes in r what it is.
func (f *File) skim(s *lex.Scanner, t *lex.Token, from int, r *Raw) (ok bool) {
	r.file, r.form, r.text = f, otherForm, nil
	switch t.Kind {
	case lex.Name:
		r.form, r.text = nameForm, t.Bytes
		return true
	case lex.Number:
		if r.form, r.number = numberForm, t.Num; t.Num == float64(int(t.Num)) && s.SkipReference() {
			r.form = referenceForm
		}
		return true
	case lex.ArrayOpen:
		r.form, ok = arrayForm, s.SkipToClose()
	case lex.DictOpen:
		r.form, ok = dictForm, s.SkipToClose()
	default:
		ok = t.Kind == lex.String || t.Kind == lex.Keyword && string(t.Bytes) != "endobj"
	}
	r.text = s.Data[from:s.Pos]
	return ok
}
