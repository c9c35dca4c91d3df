package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"

	"github.com/pdfcpu/pdfcpu/pkg/api"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/model"
)

type damageTrial struct {
	Text       []string `type:"existingdir" help:"Folders of born-digital PDFs."`
	Scans      []string `type:"existingdir" help:"Folders of scans. Of a PDF only the first page is taken."`
	Copies     int      `default:"500" help:"Damaged copies in all."`
	ScanCopies int      `default:"40" help:"How many of them are scans."`
	Seed       uint64   `default:"1"`
	Keep       string   `default:"bin/damaged" help:"Where the copies that fail the trial are kept."`
}

func (t damageTrial) Run(b *bench) error {
	random := rand.New(rand.NewPCG(t.Seed, 0))
	texts, scans := documentsIn(t.Text, random), documentsIn(t.Scans, random)
	if len(texts) == 0 && t.Copies > t.ScanCopies || len(scans) == 0 && t.ScanCopies > 0 {
		return errors.New("the folders hold no documents")
	}
	originals, tally := map[string]original{}, map[verdict]int{}
	for n := range t.Copies {
		from := texts
		if n < t.ScanCopies {
			from = scans
		}
		path := from[n%len(from)]
		if _, known := originals[path]; !known {
			o, err := b.load(path, n < t.ScanCopies)
			if err != nil {
				return fmt.Errorf("%s: %w", path, err)
			}
			originals[path] = o
		}
		data, how := spoil(originals[path].data, random)
		got, err := b.attempt(filepath.Base(path), data)
		if err != nil {
			return err
		}
		v, why := got.judge(originals[path].result)
		if tally[v]++; v == quiet || v == broke {
			kept := filepath.Join(t.Keep, fmt.Sprintf("%d-%d-%s", t.Seed, n, filepath.Base(path)))
			fmt.Printf("%s: %s, %s: %s\n", kept, path, how, why)
			if err := errors.Join(os.MkdirAll(t.Keep, 0o700), os.WriteFile(kept, data, 0o600)); err != nil {
				return err
			}
		}
	}
	fmt.Printf("%d copies: %d right, %d flagged, %d refused; %d quietly different, %d crashes or hangs\n",
		t.Copies, tally[right], tally[flagged], tally[refused], tally[quiet], tally[broke])
	if tally[quiet]+tally[broke] > 0 {
		return errors.New("some damage went unnoticed, or broke the program")
	}
	return nil
}

func documentsIn(folders []string, random *rand.Rand) (paths []string) {
	for _, folder := range folders {
		entries, _ := os.ReadDir(folder) // The caller refuses an empty list.
		for _, entry := range entries {
			if slices.Contains([]string{".pdf", ".png", ".jpg", ".tif"}, filepath.Ext(entry.Name())) {
				paths = append(paths, filepath.Join(folder, entry.Name()))
			}
		}
	}
	random.Shuffle(len(paths), func(i, j int) { paths[i], paths[j] = paths[j], paths[i] })
	return paths
}

// original is a sound file, and what is read of it.
type original struct {
	data   []byte
	result attempt
}

func (b *bench) load(path string, isScan bool) (original, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return original{}, err
	}
	var first bytes.Buffer
	// What pdfcpu cannot trim, such as an image file, is taken whole.
	if isScan && api.Trim(context.Background(), bytes.NewReader(data), &first, []string{"1"}, model.NewStatelessConfiguration()) == nil {
		data = first.Bytes()
	}
	result, err := b.attempt(filepath.Base(path), data)
	if err == nil && len(result.doc.Pages) == 0 {
		err = fmt.Errorf("it cannot be read even when whole: %s", result.said)
	}
	return original{data, result}, err
}
