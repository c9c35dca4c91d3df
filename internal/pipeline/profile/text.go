package profile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/crossfoot/crossfoot/internal/fault"
)

// maxBytes bounds a profile and a password file.
const maxBytes = 1 << 20

var errTooLarge = errors.New("it is larger than 1 MB, so it cannot be the right file")

func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, withoutPath(err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxBytes+1))
	if len(data) > maxBytes {
		err = errTooLarge
	}
	return data, withoutPath(err)
}

func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// decode reads UTF-8, or what a byte-order mark says.
func decode(data []byte) (string, error) {
	text, _, err := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), string(data))
	if err != nil || strings.ContainsAny(text, "\ufffd\x00") {
		return "", errors.New("it is not UTF-8 text; save it as UTF-8")
	}
	return text, nil
}

// Passwords reads a file with a password a line. Spaces around one may be part of
// it or a slip, so it is tried both ways.
func Passwords(path string) ([]string, error) {
	data, err := readFile(path)
	var text string
	if err == nil {
		text, err = decode(data)
	}
	if err != nil {
		return nil, fault.New(fault.BadOption, "--password-file %s: %v", path, err)
	}
	var passwords []string
	for _, line := range strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		passwords = append(passwords, line, strings.TrimSpace(line))
	}
	passwords = slices.DeleteFunc(slices.Compact(passwords), func(p string) bool { return p == "" })
	if len(passwords) == 0 {
		return nil, fault.New(fault.BadOption, "--password-file %s: it is empty; write one password a line", path)
	}
	return passwords, nil
}
