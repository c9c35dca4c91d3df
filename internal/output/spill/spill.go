// Package spill holds bytes until they are whole: in memory while they are few, and
// then in a temporary file that has no name, so that a kill leaves nothing behind.
package spill

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"slices"
)

// inMemory is also the size of one write to the file.
const inMemory = 1 << 20

// Buffer is ready as it is. Close it after use.
type Buffer struct {
	file    *os.File
	spilled int64
	tail    []byte
}

func (b *Buffer) Write(data []byte) (int, error) {
	if len(data) > cap(b.tail)-len(b.tail) {
		// Append's own small steps would copy a result four times over.
		b.tail = slices.Grow(b.tail, len(b.tail)+len(data))
	}
	if b.tail = append(b.tail, data...); len(b.tail) < inMemory {
		return len(data), nil
	}
	if err := b.spill(); err != nil {
		return 0, fmt.Errorf("a temporary file cannot be written; check TMPDIR: %w", err)
	}
	return len(data), nil
}

func (b *Buffer) spill() (err error) {
	if b.file == nil {
		if b.file, err = os.CreateTemp("", "crossfoot-"); err != nil {
			return err
		}
		if err := os.Remove(b.file.Name()); err != nil {
			return err
		}
	}
	if _, err := b.file.WriteAt(b.tail, b.spilled); err != nil {
		return err
	}
	b.spilled, b.tail = b.spilled+int64(len(b.tail)), b.tail[:0]
	return nil
}

// ReadAt reads what has been written.
func (b *Buffer) ReadAt(data []byte, offset int64) (n int, err error) {
	if offset < b.spilled {
		if n, err = b.file.ReadAt(data[:min(int64(len(data)), b.spilled-offset)], offset); err != nil || n == len(data) {
			return n, err
		}
	}
	more, err := bytes.NewReader(b.tail).ReadAt(data[n:], offset+int64(n)-b.spilled)
	return n + more, err
}

// Reader reads all that has been written, from its start.
func (b *Buffer) Reader() *io.SectionReader {
	return io.NewSectionReader(b, 0, b.spilled+int64(len(b.tail)))
}

// Close gives the room back.
func (b *Buffer) Close() {
	if b.file != nil {
		_ = b.file.Close() // Nothing in it is wanted any more.
	}
}
