// Package object gives goroutine-safe access to the objects of a PDF file. A [Value]
// resolves references as it is walked, and whatever is missing or of the wrong type is a
// zero, so that callers need not check each step. Only streams report errors.
//
// Objects are parsed as they are asked for (parse.go). A file that is encrypted, or whose
// cross-references are wrong, is loaded whole by pdfcpu, and its memory grows with its size.
package object

import (
	"bytes"
	"context"
	"errors"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/pdfcpu/pdfcpu/pkg/filter"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/model"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/source/limit"
)

// File is an open PDF.
type File struct {
	Limits limit.Limits

	data []byte
	root types.Object
	// index is nil where pdfcpu has read the whole file.
	index *index
	// rebuilt says that it did so because the cross-references are wrong.
	rebuilt bool
	// load gives an indirect object, or nil. A fleeting one need not be kept.
	load func(number int, fleeting bool) types.Object
	// refusal is set once an object has been left unloaded because of a limit.
	refusal atomic.Pointer[error]
}

// Open reads a file's cross-references. It keeps data and never writes to it.
func Open(data []byte, passwords []string, limits limit.Limits) (*File, error) {
	f := &File{data: data, Limits: limits.OrDefault()}
	if f.openLazily() {
		return f, nil
	}
	// What is put in front of a file later does not count in its offsets.
	if header := bytes.Index(data, []byte("%PDF-")); header > 0 {
		if bare := (&File{data: data[header:], Limits: f.Limits}); bare.openLazily() {
			return bare, nil
		}
	}
	err := f.readAll("", "")
	for _, password := range Spellings(passwords) {
		if errors.Is(err, pdfcpu.ErrWrongPassword) {
			err = f.readAll(password, "")
		}
		if errors.Is(err, pdfcpu.ErrWrongPassword) {
			err = f.readAll("", password)
		}
	}
	switch {
	case err == nil:
		return f, nil
	case errors.Is(err, pdfcpu.ErrWrongPassword) && len(passwords) == 0:
		return nil, fault.New(fault.Locked, "it is locked with a password; give it with --password-file")
	case errors.Is(err, pdfcpu.ErrWrongPassword):
		return nil, fault.New(fault.Locked, "it is locked, and no password given opens it; check --password-file")
	case errors.Is(err, pdfcpu.ErrUnsupportedEncryptionFeature):
		return nil, fault.New(fault.Locked, "it is locked by a certificate or a plug-in; ask for a copy without")
	case errors.Is(err, filter.ErrDecodeLimitExceeded):
		return nil, f.TooLarge()
	case errors.Is(err, model.ErrMaxRecursionDepthExceeded):
		return nil, f.tooDeep()
	}
	return nil, f.Explain(Damage("its objects cannot be found"))
}

func (f *File) tooDeep() error {
	return limit.Exceeded("its objects are nested too deep", f.Limits.Nesting, "--max-nesting")
}

// Explain puts the refusal of a limit in place of damage, since an object that a limit
// kept from loading looks like one that is lost.
func (f *File) Explain(err error) error {
	if refusal := f.refusal.Load(); refusal != nil && fault.KindOf(err) == fault.Damaged {
		return *refusal
	}
	return err
}

func (f *File) noteRefusal(err error) {
	if fault.KindOf(err) == fault.OverLimit {
		f.refusal.CompareAndSwap(nil, &err)
	}
}

// openLazily reports whether the cross-references lead to the pages. An object that is
// not where they say is taken from pdfcpu's reading of the whole file, which can mend them.
func (f *File) openLazily() bool {
	x := readIndex(f)
	if x == nil {
		return false
	}
	whole := sync.OnceValue(func() *File {
		whole := &File{data: f.data, Limits: f.Limits}
		if f.isRevised() || whole.readAll("", "") != nil {
			return nil
		}
		return whole
	})
	f.root, f.index = x.trailer.entry("Root"), x
	f.load = func(number int, fleeting bool) types.Object {
		object, ok := x.load(number, fleeting)
		if !ok && f.refusal.Load() == nil && whole() != nil {
			return whole().load(number, fleeting)
		}
		return object
	}
	if f.Catalog().Key("Pages").IsDict() {
		return true
	}
	f.index = nil
	return false
}

// MayBeStale is true where what can be read may be an earlier revision: the file ends
// within a later one, or the cross-references that tell them apart are broken.
func (f *File) MayBeStale() bool {
	end := bytes.LastIndex(f.data, []byte("%%EOF"))
	cutShort := end >= 0 && bytes.Contains(f.data[end:], []byte(" 0 obj")) && !bytes.Contains(f.data[end:], []byte("startxref"))
	return cutShort || f.rebuilt && f.isRevised()
}

func (f *File) isRevised() bool {
	ends := max(bytes.Count(f.data, []byte("startxref")), bytes.Count(f.data, []byte("%%EOF")))
	// A linearized file has two from the start.
	if bytes.Contains(f.data[:min(len(f.data), 1024)], []byte("/Linearized")) {
		ends--
	}
	return ends > 1
}

// Damage is the fault of a broken file.
func Damage(cause string) error {
	return fault.New(fault.Damaged, "the PDF is damaged (%s); get a new copy", cause)
}

// readAll has pdfcpu load, and if need be decrypt, every object.
func (f *File) readAll(user, owner string) (err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("pdfcpu panicked")
		}
	}()
	conf := model.NewStatelessConfiguration()
	conf.Offline, conf.UserPW, conf.OwnerPW = true, user, owner
	conf.Limits.MaxStreamBytes = int64(len(f.data))
	conf.Limits.MaxDecodeBytes = int64(f.Limits.StreamMB) << 20
	conf.Limits.MaxRecursionDepth = f.Limits.Nesting
	ctx, err := pdfcpu.Read(context.Background(), bytes.NewReader(f.data), conf)
	// For AES-256, pdfcpu has no named error for a password with characters that none may have.
	if err != nil && user+owner != "" && strings.Contains(err.Error(), " password: ") {
		return pdfcpu.ErrWrongPassword
	}
	if err != nil {
		return err
	}
	if ctx.Root == nil {
		return errors.New("no catalog")
	}
	f.root, f.rebuilt = *ctx.Root, ctx.EncKey == nil
	var mu sync.Mutex
	checked := map[int]bool{}
	f.load = func(number int, _ bool) types.Object {
		mu.Lock()
		defer mu.Unlock()
		entry := ctx.Table[number]
		if entry == nil || entry.Free {
			return nil
		}
		if !checked[number] && !entry.Compressed && entry.Offset != nil {
			if !f.isSoundAt(int(*entry.Offset), number) {
				entry.Object = nil
			}
			checked[number] = true
		}
		switch o := entry.Object.(type) {
		case types.LazyObjectStreamObject:
			entry.Object, _ = o.DecodedObject(context.Background())
		case types.StreamDict:
			raw, ok := o.Raw, true
			if ctx.EncKey == nil {
				raw, ok = f.extent(int(o.StreamOffset), len(raw))
			}
			if entry.Object = nil; ok {
				entry.Object = &stream{Object: o.Dict, raw: raw}
			}
		}
		return entry.Object
	}
	return nil
}

// isSoundAt checks an object that pdfcpu has loaded. Where the right one is lost, it takes
// the next in the file for it. The offset may be a little short, or count from the header.
func (f *File) isSoundAt(offset, number int) bool {
	const slack = 16
	for _, base := range []int{0, bytes.Index(f.data, []byte("%PDF-"))} {
		for at := range slack {
			if body := f.body(base+offset+at, number); body != nil {
				object, _ := f.parse(body)
				return object != nil
			}
		}
	}
	return false
}

// Catalog is the root dictionary.
func (f *File) Catalog() Value { return Value{file: f}.resolve(f.root) }

// resolve gives an object that lies within v.
func (v Value) resolve(o types.Object) Value {
	v.object, v.number = o, 0
	for range 8 {
		if _, isNull := v.object.(null); isNull {
			return Value{}
		}
		ref, ok := v.object.(types.IndirectRef)
		if !ok {
			return v
		}
		v.number = int(ref.ObjectNumber)
		v.object = v.file.load(v.number, v.fleeting)
	}
	v.object = nil
	return v
}
