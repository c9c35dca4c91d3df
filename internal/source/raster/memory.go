package raster

import (
	"github.com/tetratelabs/wazero/experimental"
	"golang.org/x/sys/unix"
)

// reserved is an instance's memory, as addresses that are taken into use when it grows. On Go's
// heap it would be copied each time, which costs as much as drawing a scan.
type reserved []byte

// reserve gives memory that cannot grow at all if the addresses are refused.
func reserve(_, most uint64) experimental.LinearMemory {
	addresses, _ := unix.Mmap(-1, 0, int(most), unix.PROT_NONE, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS)
	return reserved(addresses)
}

func (r reserved) Reallocate(size uint64) []byte {
	if size > uint64(len(r)) || unix.Mprotect(r[:size], unix.PROT_READ|unix.PROT_WRITE) != nil {
		return nil
	}
	return r[:size:size]
}

func (r reserved) Free() { _ = unix.Munmap(r) } // It fails only for what was never mapped.
