package spill

import (
	"bytes"
	"os"
	"testing"
	"testing/iotest"
)

func TestItGivesBackWhatWasWrittenAndLeavesNoFile(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	var b Buffer
	defer b.Close()
	var want, got bytes.Buffer
	for _, size := range []int{0, 7, inMemory, 5} {
		piece := bytes.Repeat([]byte{byte(size), 1, 2}, size)
		want.Write(piece)
		if _, err := b.Write(piece); err != nil {
			t.Fatal(err)
		}
		got.Reset()
		if _, err := got.ReadFrom(iotest.HalfReader(b.Reader())); err != nil || !bytes.Equal(got.Bytes(), want.Bytes()) {
			t.Errorf("after %d more: %d of %d bytes, %v", size, got.Len(), want.Len(), err)
		}
	}
	if left, _ := os.ReadDir(os.TempDir()); len(left) > 0 || len(b.tail) > 15 {
		t.Errorf("%v is on the disk, and %d bytes in memory", left, len(b.tail))
	}
}
