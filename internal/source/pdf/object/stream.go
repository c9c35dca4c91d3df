package object

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/adler32"
	"io"
	"slices"
	"sync"

	"github.com/klauspost/compress/flate"
	"github.com/pdfcpu/pdfcpu/pkg/filter"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"

	"github.com/crossfoot/crossfoot/internal/source/limit"
)

// stream is a stream object whose bytes are decrypted but still encoded.
type stream struct {
	// Object is its dictionary.
	types.Object
	raw []byte
}

// IsStream is true of a stream.
func (v Value) IsStream() bool {
	_, ok := v.object.(*stream)
	return ok
}

// extent gives the bytes of a stream. Where its stated length does not lead to
// "endstream", it reads on to that word, as viewers do. It is not ok if the stream has no end.
func (f *File) extent(offset, length int) (raw []byte, ok bool) {
	rest, keyword := f.data[min(max(offset, 0), len(f.data)):], []byte("endstream")
	if length >= 0 && length <= len(rest) && bytes.Contains(rest[length:min(length+len(keyword)+4, len(rest))], keyword) {
		return rest[:length:length], true
	}
	raw, _, ok = bytes.Cut(rest, keyword)
	// The end of a later stream will not do.
	return slices.Clip(raw), ok && !bytes.Contains(raw, []byte("endobj"))
}

// Data decodes a stream. With a fault of damage it gives the part before the damage.
func (v Value) Data() ([]byte, error) {
	data, codec, _, err := v.ImageData(0)
	if err == nil && codec != "" {
		return nil, Damage("a stream has the filter " + codec)
	}
	return data, err
}

// ImageData decodes a stream up to the first filter that is for images only, and
// names that filter and its parameters.
// expected is the size of the samples, or 0 if that is not known. Samples that
// are expected, and need no such filter, are the caller's to change.
func (v Value) ImageData(expected int) (data []byte, codec string, parameters Value, err error) {
	s, ok := v.object.(*stream)
	if !ok {
		return nil, "", Value{}, Damage("a stream is missing")
	}
	data = s.raw
	all := slices.Collect(v.Key("DecodeParms").Each())
	for i, f := range slices.Collect(v.Key("Filter").Each()) {
		if parameters = (Value{}); i < len(all) {
			parameters = all[i]
		}
		switch name := fullFilterName(f.Name()); name {
		case "Crypt":
		case filter.Flate:
			if data, err = v.file.inflate(data, expected); err == nil {
				data, err = unpredict(data, parameters)
			}
		case filter.LZW, filter.ASCII85, filter.ASCIIHex, filter.RunLength:
			if data, err = v.file.decode(data, name, parameters); err == nil {
				data, err = unpredict(data, parameters)
			}
		default:
			return data, name, parameters, nil
		}
		if err != nil {
			return data, "", Value{}, err
		}
	}
	if expected > 0 && len(data) > 0 && &data[0] == &s.raw[0] {
		data = slices.Clone(data)
	}
	return data, "", Value{}, nil
}

func fullFilterName(name string) string {
	switch name {
	case "Fl":
		return filter.Flate
	case "LZW":
		return filter.LZW
	case "A85":
		return filter.ASCII85
	case "AHx":
		return filter.ASCIIHex
	case "RL":
		return filter.RunLength
	case "":
		return "unknown"
	}
	return name
}

// TooLarge is the refusal of a stream past the limit.
func (f *File) TooLarge() error {
	return limit.Exceeded("a stream inflates to too many MB", f.Limits.StreamMB, "--max-stream-mb")
}

func (f *File) decode(data []byte, name string, parameters Value) ([]byte, error) {
	early := map[string]int{"EarlyChange": int(parameters.Key("EarlyChange").FloatOr(1))}
	decoder, err := filter.NewFilter(name, early, int64(f.Limits.StreamMB)<<20)
	if err != nil {
		return nil, err
	}
	r, err := decoder.Decode(bytes.NewReader(data))
	if errors.Is(err, filter.ErrDecodeLimitExceeded) {
		return nil, f.TooLarge()
	}
	if err != nil {
		return nil, Damage("a stream cannot be decoded")
	}
	return io.ReadAll(r)
}

var inflaters = sync.Pool{New: func() any { return flate.NewReader(nil) }}

// inflate is strict where pdfcpu is not: data that is cut short or fails its
// checksum is damage, because it would silently lose text. Only a checksum that
// is left out altogether is forgiven.
func (f *File) inflate(data []byte, expected int) ([]byte, error) {
	if len(bytes.TrimSpace(data)) == 0 {
		return nil, nil
	}
	r := inflaters.Get().(io.ReadCloser)
	defer inflaters.Put(r)
	most := f.Limits.StreamMB << 20
	out, sum, err := inflateInto(make([]byte, 0, min(max(4*len(data), min(expected, mostSwell*len(data)))+512, most, blindReach)), r, data, min(most, blindReach))
	if len(out) > blindReach && len(out) <= most {
		// The rest is only counted at first, so that a bomb is refused without the memory it asks for.
		rest, _ := io.CopyN(io.Discard, r, int64(most-len(out)+1))
		if len(out)+int(rest) > most {
			return nil, f.TooLarge()
		}
		out, sum, err = inflateInto(make([]byte, 0, len(out)+int(rest)+1), r, data, most)
	}
	switch {
	case len(out) > most:
		return nil, f.TooLarge()
	case !errors.Is(err, io.EOF):
		return out, Damage("a stream is cut short or corrupt")
	case len(sum) >= 4 && binary.BigEndian.Uint32(sum) != adler32.Checksum(out):
		return out, Damage("a stream fails its checksum")
	}
	return out, nil
}

// mostSwell is how many bytes one of deflated data can stand for.
const mostSwell = 1032

// blindReach is how far a stream is inflated before its size is known. An A4 page in colour at 300 dpi has 26 MB.
const blindReach = 32 << 20

// inflateInto reads until an error, or until out has more than most bytes. rest is the data left unread.
func inflateInto(out []byte, r io.Reader, data []byte, most int) (_, rest []byte, err error) {
	const header = 2
	source := bytes.NewReader(data[min(header, len(data)):])
	for err = r.(flate.Resetter).Reset(source, nil); err == nil && len(out) <= most; {
		if len(out) == cap(out) {
			// A picture can swell a thousandfold, so the rest is expected to do as the start did.
			expected := len(out) * source.Len() / max(len(data)-source.Len(), 1)
			out = slices.Grow(out, min(max(len(out), min(expected+expected/8, 8*len(out))), most+1-len(out)))
		}
		var n int
		n, err = r.Read(out[len(out):cap(out)])
		out = out[:len(out)+n]
	}
	return out, data[len(data)-source.Len():], err
}
