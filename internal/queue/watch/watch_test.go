package watch

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/jpeg"
	"image/png"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"golang.org/x/image/tiff"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/queue/jobs"
	"github.com/crossfoot/crossfoot/internal/testkit/queuetest"
	"github.com/crossfoot/crossfoot/internal/testkit/sample"
)

// folder is a watched folder with a clock of its own.
type folder struct {
	*Watcher
	t   *testing.T
	now time.Time
	// answer is what the queue says, and may meddle with the folder.
	answer func() error
	taken  []string
	// batches holds the batch of each file that was taken or skipped.
	batches map[string]string
}

func watched(t *testing.T) *folder {
	f := &folder{t: t, answer: func() error { return nil }, batches: map[string]string{}}
	var err error
	f.Watcher, err = New(Config{Dir: t.TempDir(), Settle: time.Second, Log: slog.New(slog.DiscardHandler),
		Skip: func(_ context.Context, batch string, skip jobs.Skip) error {
			f.batches[skip.Name] += "skipped in " + batch
			return nil
		},
		Submit: func(_ context.Context, s jobs.Submission) (jobs.Job, error) {
			f.taken, f.batches[s.Name] = append(f.taken, s.Name), s.Batch
			return jobs.Job{}, f.answer()
		}})
	queuetest.Must(t, err)
	return f
}

func (f *folder) path(name string) string { return filepath.Join(f.config.Dir, name) }

func (f *folder) write(name string, data []byte) {
	queuetest.Must(f.t, errors.Join(os.MkdirAll(filepath.Dir(f.path(name)), 0o700), os.WriteFile(f.path(name), data, 0o600)))
}

// takesIn looks twice, so many seconds apart, and wants those names submitted.
func (f *folder) takesIn(seconds float64, want ...string) {
	f.t.Helper()
	f.taken = nil
	for _, pause := range []float64{0, seconds} {
		f.now = f.now.Add(time.Duration(pause * float64(time.Second)))
		ready, err := f.settled(f.now)
		queuetest.Must(f.t, err)
		_ = f.takeAll(f.t.Context(), ready)
	}
	if !slices.Equal(slices.Compact(f.taken), want) {
		f.t.Errorf("took %q, want %q", f.taken, want)
	}
}

func (f *folder) holds(name string, want []byte) {
	f.t.Helper()
	if got, err := os.ReadFile(f.path(name)); !bytes.Equal(got, want) {
		f.t.Errorf("%s holds %d bytes (%v), want %d", name, len(got), err, len(want))
	}
}

var monday, tuesday = sample.PDF("Monday"), sample.PDF("Tuesday")

func TestASlowScannerIsWaitedFor(t *testing.T) {
	picture := image.NewGray(image.Rect(0, 0, 64, 64))
	var asPNG, asJPEG, asTIFF bytes.Buffer
	queuetest.Must(t, errors.Join(png.Encode(&asPNG, picture), jpeg.Encode(&asJPEG, picture, nil), tiff.Encode(&asTIFF, picture, nil)))
	for name, whole := range map[string][]byte{"a.PDF": monday, "a.png": asPNG.Bytes(), "a.jpg": asJPEG.Bytes(), "a.tif": asTIFF.Bytes()} {
		t.Run(name, func(t *testing.T) {
			f, half := watched(t), slices.Clone(whole[:len(whole)/2])
			sizedFirst := append(half, make([]byte, len(whole)-len(half))...)
			for _, sofar := range [][]byte{nil, half, sizedFirst} {
				f.write(name, sofar)
				f.takesIn(20)
			}
			f.write(name, nil)
			f.takesIn(0)
			f.write(name, whole)
			f.takesIn(0.9)
			f.takesIn(0.2, name)
			f.holds("submitted/"+name, whole)
			f.holds(name, nil)
		})
	}
}

func TestAFileThatIsStillOpenIsWaitedFor(t *testing.T) {
	f := watched(t)
	f.write("a.pdf", monday)
	file, err := os.OpenFile(f.path("a.pdf"), os.O_WRONLY, 0)
	queuetest.Must(t, err)
	if !openForWriting(file.Name()) {
		t.Skip("the temporary folder's file system gives no leases")
	}
	f.takesIn(1000)
	queuetest.Must(t, file.Close())
	f.takesIn(0, "a.pdf")
}

func TestAFileThatStaysCutShortIsSubmittedInTheEnd(t *testing.T) {
	f := watched(t)
	f.write("a.pdf", monday[:100])
	f.takesIn(patience, "a.pdf")
}

func TestANameUsedAgainOverwritesNoOriginal(t *testing.T) {
	f := watched(t)
	for _, data := range [][]byte{monday, tuesday} {
		f.write("desk/scan.pdf", data)
		f.takesIn(2, "desk/scan.pdf")
	}
	f.holds("submitted/desk/scan.pdf", monday)
	f.holds("submitted/desk/scan (2).pdf", tuesday)
	f.takesIn(2)
}

func TestDraftsAndLinksAreLeftAlone(t *testing.T) {
	f := watched(t)
	for _, name := range []string{"._a.pdf", "a.pdf.part", ".trash/a.pdf"} {
		f.write(name, monday)
	}
	queuetest.Must(t, os.Symlink("a.pdf.part", f.path("link.pdf")))
	f.takesIn(1000)
}

func TestAnOriginalStaysUntilTheQueueHasIt(t *testing.T) {
	f := watched(t)
	f.write("a.pdf", monday)
	f.answer = func() error { return errors.New("the store is out") }
	f.takesIn(2, "a.pdf")
	f.answer = func() error { return fault.New(fault.OverLimit, "too large") }
	f.takesIn(2, "a.pdf")
	f.takesIn(2)
	f.holds("a.pdf", monday)
}

func TestAFileReplacedWhileItIsSubmittedIsSubmittedToo(t *testing.T) {
	f := watched(t)
	f.write("a.pdf", monday)
	f.answer = func() error { f.write("a.pdf", tuesday); return nil }
	f.takesIn(2, "a.pdf")
	f.answer = func() error { return nil }
	f.takesIn(2, "a.pdf")
	f.holds("submitted/a.pdf", tuesday)
}

func TestAFileThatCannotBeMovedIsSubmittedOnce(t *testing.T) {
	f := watched(t)
	f.write("submitted", nil)
	f.write("a.pdf", monday)
	f.takesIn(2, "a.pdf")
	f.takesIn(2)
	f.holds("a.pdf", monday)
}

func TestFilesAreKnownByContentAndAFolderIsABatch(t *testing.T) {
	f := watched(t)
	f.write("box 7/SCAN0001", monday)
	f.write("box 7/notes.txt", []byte("Scanned on Monday"))
	f.write("b.pdf.part", tuesday)
	f.takesIn(2, "box 7/SCAN0001")
	f.takesIn(2)
	f.holds("box 7/notes.txt", []byte("Scanned on Monday"))
	f.takesIn(100)
	if want := map[string]string{"box 7/SCAN0001": "box 7", "box 7/notes.txt": "skipped in box 7", "b.pdf.part": "skipped in "}; !maps.Equal(f.batches, want) {
		t.Errorf("got %v", f.batches)
	}
}
