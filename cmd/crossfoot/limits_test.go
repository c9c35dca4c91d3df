package main

import (
	"bytes"
	"errors"
	"fmt"
	"image/jpeg"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/internal/source/pdf/pdftest"
	"github.com/crossfoot/crossfoot/internal/testkit/sample"
	"github.com/crossfoot/crossfoot/internal/testkit/scantest"
)

// extractFrom runs the command on a file with this content.
func extractFrom(t *testing.T, data []byte, flags ...string) (result, said string, status int) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "crossfoot", append([]string{"extract", "--no-corrections", "a.pdf"}, flags...)...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stderr = t.TempDir(), &stderr
	if err := os.WriteFile(filepath.Join(cmd.Dir, "a.pdf"), data, 0o600); err != nil {
		t.Fatal(err)
	}
	out, err := cmd.Output()
	if _, ran := errors.AsType[*exec.ExitError](err); err != nil && !ran {
		t.Fatal(err)
	}
	return string(out), stderr.String(), cmd.ProcessState.ExitCode()
}

// scannedPages makes a scan of 1.2 megapixels a page, each with other figures.
func scannedPages(t *testing.T, pages int) []byte {
	t.Helper()
	file, kids := pdftest.File{Content: "432 0 0 150 0 0 cm /I Do", Objects: map[int]string{}}, ""
	for n := 10; n < 10+2*pages; n += 2 {
		paper := scantest.Print(fmt.Sprintf(`
			Route   | Riders | Fares    | Stops | Year
			Harbour | 1,2%d  | 3,612.50 | 14    | 1998
			Castle  | 873    | 2,1%[1]d.75 | 9  | 2004
			Airport | 4%[1]d | 5,928.25 | 23    | 2011
			Ferry   | 97     | 1,358.00 | %[1]d | 2016`, n))
		var photo bytes.Buffer
		if err := jpeg.Encode(&photo, paper.Gray, nil); err != nil {
			t.Fatal(err)
		}
		file.Objects[n] = fmt.Sprintf("<</Type/Page/Parent 2 0 R/Contents 4 0 R/Resources<</XObject<</I %d 0 R>>>>>>", n+1)
		file.Objects[n+1] = pdftest.Stream(fmt.Sprintf(
			"/Subtype/Image/Width %d/Height %d/ColorSpace/DeviceGray/BitsPerComponent 8/Filter/DCTDecode", paper.Rect.Dx(), paper.Rect.Dy()), photo.String())
		kids += fmt.Sprintf("%d 0 R ", n)
	}
	file.Objects[2] = "<</Type/Pages/MediaBox[0 0 432 150]/Kids[" + kids + "]>>"
	return file.Bytes()
}

func TestEachLimitNamesItsFlag(t *testing.T) {
	blanks, scan := strings.Repeat(" ", 2<<20), scannedPages(t, 1)
	for flag, data := range map[string][]byte{
		"--max-file-mb=1":     pdftest.File{Content: blanks}.Bytes(),
		"--max-pages=1":       sample.PDF("one\n<page>\ntwo"),
		"--max-megapixels=1":  scan,
		"--max-stream-mb=1":   pdftest.File{Objects: map[int]string{4: pdftest.Stream("/Filter/FlateDecode", pdftest.Deflate(blanks))}}.Bytes(),
		"--max-nesting=5":     pdftest.File{Page: "/Deep[[[[[[[[]]]]]]]]"}.Bytes(),
		"--max-words=2":       sample.PDF("one two three"),
		"--max-page-time=1ms": scan,
	} {
		t.Run(flag, func(t *testing.T) {
			name, _, _ := strings.Cut(flag, "=")
			if _, said, status := extractFrom(t, data, flag); status != int(exitUnread) || !strings.Contains(said, "raise it with "+name) {
				t.Errorf("past the limit: status %d and %q", status, said)
			}
			if _, said, status := extractFrom(t, data); status == int(exitUnread) {
				t.Errorf("within the default: %q", said)
			}
		})
	}
}

func TestJobsDoNotChangeAByteOfAScan(t *testing.T) {
	scan := scannedPages(t, 5)
	want, said, _ := extractFrom(t, scan, "--jobs=1")
	if strings.Count(want, `"text":"5,928.25"`) != 5 {
		t.Fatalf("the scan is misread: %s%s", said, want)
	}
	for _, jobs := range []string{"--jobs=2", "--jobs=5"} {
		if got, _, _ := extractFrom(t, scan, jobs); got != want {
			t.Errorf("%s gives\n%s\nand one job\n%s", jobs, got, want)
		}
	}
}

func TestCoresDoNotChangeAByteOfALongText(t *testing.T) {
	const header = "Date         Payee        Paid      Balance\n"
	var text strings.Builder
	balance := 900_000
	for row := range 2400 {
		if row%40 == 0 {
			text.WriteString(strings.Repeat("<page>\n", min(row, 1)) + header)
		}
		paid := 11 + row*row%283
		if balance -= paid; row == 2000 {
			paid += 90
		}
		fmt.Fprintf(&text, "%02d/%02d/2021   %-9s %7d %12d\n", 1+row/10%28, 1+row/280, []string{"Baker", "Miller"}[row%2], paid, balance)
	}
	for n := range 20 {
		fmt.Fprintf(&text, "<page>\nTable %d\n\nGoods      Crates     Kg\nPears         %3d    210\nPlums         300    417\nTotal         %3d    627\n", n+1, 100+n, 400+n)
	}
	file := sample.PDF(text.String())
	t.Setenv("GOMAXPROCS", "1")
	want, said, _ := extractFrom(t, file)
	if !strings.Contains(said, "21 tables: 20 verified") || strings.Count(want, `"status":"failed"`) != 1 {
		t.Fatalf("the text is misread: %s", said)
	}
	t.Setenv("GOMAXPROCS", "4")
	if got, _, _ := extractFrom(t, file); got != want {
		t.Errorf("four cores give %d bytes that differ from the %d of one", len(got), len(want))
	}
}
