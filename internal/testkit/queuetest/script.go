package queuetest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/pipeline/isolate"
	"github.com/crossfoot/crossfoot/page"
)

// Act is what a page does when it is read, until its script is mended.
type Act string

// Hang also serves to hold a job at a page.
const (
	Hang   Act = "hang"
	Crash  Act = "crash"
	Swell  Act = "swell"
	Killed Act = "killed"
	// Flake is an error that is no fault, the first two times.
	Flake Act = "flake"
)

// Script is a stand-in for a document. Each page holds a small table with a total.
type Script struct {
	Pages    int
	Acts     map[int]Act
	Password string
	// Pause is how long each page takes.
	Pause time.Duration
	// Misprint makes the last total of each page wrong.
	Misprint bool
	// Dir holds the script, its diary of reads and the mark that it is mended.
	Dir string
}

// Main is the TestMain of a package whose tests use a rig's worker.
func Main(m *testing.M) {
	if isolate.IsChild() {
		isolate.Serve(reader{})
	}
	m.Run()
}

// Write saves a script that differs from every other.
func Write(t testing.TB, s Script) Script {
	t.Helper()
	s.Dir = t.TempDir()
	data, err := json.Marshal(s)
	Must(t, errors.Join(err, os.WriteFile(s.Path(), data, 0o600)))
	return s
}

// Path is the script's file.
func (s Script) Path() string { return filepath.Join(s.Dir, "script.pdf") }

// Mend has every page read properly from now on, also one that hangs.
func (s Script) Mend(t testing.TB) {
	t.Helper()
	Must(t, os.WriteFile(filepath.Join(s.Dir, "mended"), nil, 0o600))
}

func (s Script) mended() bool {
	_, err := os.Stat(filepath.Join(s.Dir, "mended"))
	return err == nil
}

// Reads counts the times that the reading of a page has begun.
func (s Script) Reads(number int) int {
	diary, _ := os.ReadFile(filepath.Join(s.Dir, "diary"))
	return strings.Count(string(diary), fmt.Sprintf("<%d>", number))
}

func (s Script) note(number int) error {
	diary, err := os.OpenFile(filepath.Join(s.Dir, "diary"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(diary, "<%d>", number)
	return errors.Join(err, diary.Close())
}

func (s Script) act(number int) error {
	var ballast [][]byte
	for act := s.Acts[number]; act != "" && !s.mended(); time.Sleep(10 * time.Millisecond) {
		switch act {
		case Crash:
			os.Exit(2)
		case Killed:
			_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
		case Swell:
			if len(ballast) < 40 {
				ballast = append(ballast, slices.Repeat([]byte{1}, 8<<20))
			}
		case Flake:
			if s.Reads(number) > 2 {
				return nil
			}
			return errors.New("a passing fault")
		}
	}
	return nil
}

type reader struct{}

func load(file pipeline.File) (s Script, err error) {
	data, err := os.ReadFile(file.Path)
	switch {
	case err != nil:
	case json.Unmarshal(data, &s) != nil:
		err = fault.New(fault.Unsupported, "it is no script")
	case s.Password != "" && !slices.Contains(file.Passwords, s.Password):
		err = fault.New(fault.Locked, "it is locked")
	}
	return s, err
}

func (reader) Count(_ context.Context, file pipeline.File) (int, error) {
	s, err := load(file)
	return s.Pages, err
}

func (reader) Read(_ context.Context, file pipeline.File, number int, _ pipeline.ReadOptions) (page.Page, error) {
	s, err := load(file)
	if err == nil {
		err = s.note(number)
	}
	if err == nil {
		time.Sleep(s.Pause)
		err = s.act(number)
	}
	p := tablePage(number)
	if s.Misprint {
		p.Words[len(p.Words)-1].Text = "5851.05"
	}
	return p, err
}

func (reader) Render(_ context.Context, _ pipeline.File, _ int, dpi float64) (*image.Gray, error) {
	return image.NewGray(image.Rect(0, 0, int(side*dpi/72), int(side*dpi/72))), nil
}

func (reader) Release(pipeline.File) {}

const side = 400

func tablePage(number int) page.Page {
	p := page.Page{Width: side, Height: side, Source: page.SourceText}
	for row, cells := range [][]string{
		{"Goods", "Crates", "Amount"},
		{"Apples", "120", "3024.70"},
		{"Pears", "48", "1459.20"},
		{"Plums", strconv.Itoa(100 + number), "967.15"},
		{"Total", strconv.Itoa(268 + number), "5451.05"},
	} {
		for col, text := range cells {
			left, top := 50+100*float64(col), 100+15*float64(row)
			box := page.Box{X0: left, Top: top, X1: left + 5*float64(len(text)), Bottom: top + 10}
			p.Words = append(p.Words, page.Word{Text: text, Box: box, Size: 10, Bold: row == 0})
		}
	}
	return p
}
