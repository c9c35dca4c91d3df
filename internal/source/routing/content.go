package routing

import (
	"os"

	"golang.org/x/sys/unix"
)

// mapAbove is the size from which a file is mapped rather than copied, so that
// memory does not grow with the length of a scan.
const mapAbove = 4 << 20

// shedAbove is the size from which it pays to hand back the parts that were read.
const shedAbove = 32 << 20

// content is the bytes of a file.
type content struct {
	bytes  []byte
	mapped bool
}

func load(path string) (*content, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() > mapAbove {
		// Some network and FUSE file systems cannot map.
		if data, err := unix.Mmap(int(f.Fd()), 0, int(info.Size()), unix.PROT_READ, unix.MAP_PRIVATE); err == nil {
			return &content{bytes: data, mapped: true}, nil
		}
	}
	data, err := os.ReadFile(path)
	return &content{bytes: data}, err
}

// shed hands back the parts read so far. They are mapped again when next read.
func (c *content) shed() {
	if c.mapped && len(c.bytes) > shedAbove {
		_ = unix.Madvise(c.bytes, unix.MADV_DONTNEED) // It is advice only.
	}
}

func (c *content) close() {
	if c.mapped {
		_ = unix.Munmap(c.bytes) // It fails only for what was never mapped.
	}
}
