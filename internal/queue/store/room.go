package store

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"

	"golang.org/x/sys/unix"
)

// leastRoom is about what a few jobs under way still need.
const leastRoom = 16 << 20

// CheckRoom says why the store would take no more, if so. It tries a write, since
// neither a quota nor a bucket shows in the free space of a disk.
func (s *Store) CheckRoom(ctx context.Context) error {
	var disk unix.Statfs_t
	// Some shares report no size at all.
	if dir, ok := s.backend.(folder); ok && unix.Statfs(string(dir), &disk) == nil && disk.Blocks > 0 {
		if free := disk.Bavail * uint64(disk.Bsize); free < leastRoom {
			return fmt.Errorf("only %d MB are free in %s", free>>20, dir)
		}
	}
	key := "probes/" + rand.Text()
	return cmp.Or(s.Stash(ctx, key, make([]byte, 8<<10)), s.Delete(ctx, key))
}
