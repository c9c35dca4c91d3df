package pdf

import (
	"bytes"
	"slices"

	"github.com/crossfoot/crossfoot/internal/source/pdf/lex"
)

// showInlineImage takes the image's entries as operands, and moves s past its data.
func (in *interpreter) showInlineImage(s *lex.Scanner, entries []lex.Token) {
	var img Image
	bits, components, filtered, stencil := 1, 1, false, false
	for i := 0; i+1 < len(entries); i++ {
		switch value := entries[i+1]; string(entries[i].Bytes) {
		case "W", "Width":
			img.Width = int(value.Num)
		case "H", "Height":
			img.Height = int(value.Num)
		case "BPC", "BitsPerComponent":
			bits = int(value.Num)
		case "IM", "ImageMask":
			stencil = value.Is(lex.Keyword, "true")
		case "F", "Filter":
			filtered = true
		case "CS", "ColorSpace":
			if bytes.HasSuffix(value.Bytes, []byte("RGB")) {
				components = 3
			}
		}
	}
	// The length of unfiltered data is known at least, so "EI" within it is harmless.
	from := s.Pos
	if least := float64((img.Width*bits*components+7)/8) * float64(img.Height); !filtered && least > 0 && least < float64(len(s.Data)-from) {
		from += int(least)
	}
	if s.Pos = endOfInlineImage(s.Data, from); s.Pos < 0 {
		s.Pos, s.Cut = len(s.Data), true
	}
	in.showImage(img, stencil)
}

// endOfInlineImage finds the "EI" that plain text follows.
func endOfInlineImage(data []byte, from int) int {
	for {
		at := bytes.Index(data[from:], []byte("EI"))
		if at < 0 {
			return -1
		}
		from += at + 2
		after := data[from:min(from+12, len(data))]
		after, _, _ = bytes.Cut(after, []byte("("))
		binary := slices.ContainsFunc(after, func(c byte) bool { return c > '~' || c == 0 || c < ' ' && !lex.IsSpace(c) })
		if from == len(data) || lex.IsSpace(data[from]) && !binary && startsContent(data[from:]) {
			return from
		}
	}
}

// startsContent tells content from the rest of an image in ASCII, by the length of its first keyword.
func startsContent(data []byte) bool {
	s := lex.Scanner{Data: data[:min(len(data), 64)]}
	t := s.Next()
	return t.Kind != lex.Keyword || len(t.Bytes) <= 3
}
