package export

import (
	"bytes"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/crossfoot/crossfoot/internal/testkit/sample"
	"github.com/crossfoot/crossfoot/table"
)

// long has enough cells, rows and checks to be encoded in several pieces, and texts like the seams between those.
func long() table.Table {
	t := sample.Table("Lot | Note\n=\n" + strings.Repeat(`7 | <"cells":null,"checks":null>`+"\n", 2*stretch-1))
	t.Title, t.Checks = `"rows":null`, slices.Repeat(stock().Checks, stretch+1)
	return t
}

func TestJSONInPiecesIsThatOfOneGo(t *testing.T) {
	unchecked, empty := long(), long()
	unchecked.Checks, empty.Checks = nil, []table.Check{}
	doc := sample.Document(`"tables":null`, stock(), long(), unchecked, stock(), empty)
	doc.Unplaced = []table.Unplaced{{Seq: 1}}
	var whole, pieced bytes.Buffer
	if err := errors.Join(encodeLine(&whole, doc), writeJSON(&pieced, doc)); err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(pieced.Bytes(), whole.Bytes()) {
		t.Errorf("%d bytes in pieces differ from %d in one go", pieced.Len(), whole.Len())
	}
}

type fullDisk struct{ room int }

func (d *fullDisk) Write(data []byte) (int, error) {
	if d.room -= len(data); d.room < 0 {
		return 0, syscall.ENOSPC
	}
	return len(data), nil
}

func TestJSONInPiecesTellsOfAFailure(t *testing.T) {
	doc := sample.Document("a.pdf", long(), long())
	if err := writeJSON(&fullDisk{room: 100_000}, doc); !errors.Is(err, syscall.ENOSPC) {
		t.Errorf("a full disk gives %v", err)
	}
	doc.Tables[1].Cells[stretch].Confidence = math.NaN()
	if err := writeJSON(new(bytes.Buffer), doc); err == nil {
		t.Error("a cell that cannot be encoded gives no error")
	}
}

func TestAFileThatIsNotCommittedLeavesTheOldOne(t *testing.T) {
	dir := t.TempDir()
	f := File{Path: filepath.Join(dir, "a.json")}
	if err := WriteFile(f.Path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	if _, err := f.Write([]byte("half")); err != nil {
		t.Fatal(err)
	}
	f.Close()
	entries, _ := os.ReadDir(dir)
	kept, _ := os.ReadFile(f.Path)
	equal(t, len(entries), 1)
	equal(t, string(kept), "old")
}
