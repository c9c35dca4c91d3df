package watch

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// edge is how much of a file's start and end is looked at.
const edge = 1024

// namedAsPartial reports whether a file has a name that its writer will change when it is done.
func namedAsPartial(name string) bool {
	return slices.Contains([]string{".part", ".partial", ".filepart", ".crdownload", ".download", ".tmp", ".temp"}, strings.ToLower(filepath.Ext(name)))
}

// looksWhole reports whether a file ends as its format should. A file of no known
// format counts as whole, so that it fails at once.
func looksWhole(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return false
	}
	head, tail := readAt(file, 0, edge), readAt(file, max(size-edge, 0), edge)
	// Some writers pad a file, and some set its size first and fill it in later.
	tail = bytes.TrimRight(tail, "\x00\r\n\t ")
	switch {
	case len(bytes.TrimLeft(head, "\x00")) < 8:
		return false
	case bytes.HasPrefix(head, []byte("GIF8")):
		return bytes.HasSuffix(tail, []byte("\x00;"))
	case bytes.HasPrefix(head, []byte("RIFF")):
		return size >= 8+int64(binary.LittleEndian.Uint32(head[4:]))
	case bytes.HasPrefix(head, []byte("BM")):
		return size >= int64(binary.LittleEndian.Uint32(head[2:]))
	case bytes.HasPrefix(head, []byte("\xff\x4f\xff\x51")):
		return bytes.Contains(tail, []byte("\xff\xd9"))
	case string(head[4:8]) == "ftyp", string(head[4:8]) == "jP  ":
		return boxesEnd(file, size)
	case bytes.HasPrefix(head, []byte("\x89PNG")):
		return bytes.Contains(tail, []byte("IEND\xae\x42\x60\x82"))
	case bytes.HasPrefix(head, []byte("\xff\xd8")):
		return bytes.Contains(tail, []byte("\xff\xd9"))
	case bytes.HasPrefix(head, []byte("II*\x00")):
		return directoriesEnd(file, binary.LittleEndian)
	case bytes.HasPrefix(head, []byte("MM\x00*")):
		return directoriesEnd(file, binary.BigEndian)
	case bytes.Contains(head, []byte("%PDF-")):
		return bytes.HasSuffix(tail, []byte("%%EOF"))
	}
	return true
}

func readAt(file *os.File, offset int64, length int) []byte {
	data := make([]byte, length)
	n, _ := file.ReadAt(data, offset) // A short read is an answer.
	return data[:n]
}

// boxesEnd follows the boxes of a HEIC or JPEG 2000 file to its end. The last may give no length.
func boxesEnd(file *os.File, size int64) bool {
	for at := int64(0); at != size; {
		box := readAt(file, at, 4)
		if len(box) < 4 {
			return false
		}
		length := int64(binary.BigEndian.Uint32(box))
		if length < 8 {
			return true
		}
		at += length
	}
	return true
}

// directoriesEnd follows a TIFF's chain of pages to a proper end.
func directoriesEnd(file *os.File, order binary.ByteOrder) bool {
	const entrySize, mostPages = 12, 100_000
	link := int64(4)
	for pages := range mostPages {
		next := readAt(file, link, 4)
		if len(next) < 4 {
			return false
		}
		offset := int64(order.Uint32(next))
		if offset == 0 {
			return pages > 0
		}
		count := readAt(file, offset, 2)
		if len(count) < 2 || order.Uint16(count) == 0 {
			return false
		}
		link = offset + 2 + entrySize*int64(order.Uint16(count))
	}
	return true
}

// On these, a lease is refused for reasons that say nothing of writers.
var networkFileSystems = []uint32{unix.NFS_SUPER_MAGIC, unix.CIFS_SUPER_MAGIC, unix.SMB2_SUPER_MAGIC, unix.FUSE_SUPER_MAGIC}

// openForWriting asks for a read lease, which Linux refuses while a file has a
// writer. It can tell only for a local file of our own user, or for root.
func openForWriting(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	var system unix.Statfs_t
	if unix.Fstatfs(int(file.Fd()), &system) != nil || slices.Contains(networkFileSystems, uint32(system.Type)) {
		return false
	}
	_, err = unix.FcntlInt(file.Fd(), unix.F_SETLEASE, unix.F_RDLCK)
	return errors.Is(err, unix.EAGAIN)
}
