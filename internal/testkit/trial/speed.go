package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

type coresTrial struct {
	ScanPages int `default:"60" help:"Scanned pages, as one document and as one a file."`
	TextPages int `default:"2000" help:"Pages of text, one a file."`
	Runs      int `default:"5" help:"How often each is timed."`
}

func (t coresTrial) Run(b *bench) error {
	longScan, err := scan(t.ScanPages, fullPage, false)
	if err != nil {
		return err
	}
	shortScan, err := scan(1, fullPage, false)
	if err != nil {
		return err
	}
	for _, c := range []struct {
		name   string
		data   []byte
		copies int
	}{
		{"one long scan", longScan, 1}, {"many short scans", shortScan, t.ScanPages},
		{"many short texts", ledger(1, fullPage), t.TextPages},
	} {
		if err := os.Mkdir(filepath.Join(b.folder, c.name), 0o700); err != nil {
			return err
		}
		for i := range c.copies {
			if _, err := b.write(fmt.Sprintf("%s/%d.pdf", c.name, i), c.data); err != nil {
				return err
			}
		}
		on := func(cores string) func() *exec.Cmd {
			return func() *exec.Cmd {
				extract := b.extract(context.Background(), filepath.Join(b.folder, c.name))
				return exec.Command("taskset", append([]string{"-c", cores}, extract.Args...)...)
			}
		}
		costs, err := medians(t.Runs, on("0"), on("0,1"))
		if err != nil {
			return err
		}
		one, two := costs[0].wall.Seconds(), costs[1].wall.Seconds()
		fmt.Printf("%-16s  one core %6.2f s, two %6.2f s: %.2f times as fast\n", c.name, one, two, one/two)
	}
	return nil
}

type growthTrial struct {
	Pages []int `default:"250,1000,4000" help:"Lengths of a table that runs over all pages."`
	Words []int `default:"2500,10000,40000,160000" help:"Sizes of a table on one page."`
}

func (t growthTrial) Run(b *bench) error {
	run := func(data []byte) (cost, error) {
		path, err := b.write("text.pdf", data)
		if err != nil {
			return cost{}, err
		}
		return measure(b.extract(context.Background(), path), nil)
	}
	for _, pages := range t.Pages {
		c, err := run(ledger(pages, fullPage))
		if err != nil {
			return err
		}
		fmt.Printf("%7d pages: %6.2f s CPU, %.2f ms a page\n", pages, c.cpu.Seconds(), milliseconds(c.cpu)/float64(pages))
	}
	for _, words := range t.Words {
		c, err := run(grid(words))
		if err != nil {
			return err
		}
		fmt.Printf("%7d words: %6.2f s CPU, %.1f ms a thousand\n", words, c.cpu.Seconds(), 1000*milliseconds(c.cpu)/float64(words))
	}
	return nil
}

type tagsTrial struct {
	Set string `arg:"" type:"existingdir" help:"A folder of tagged PDFs."`
}

// Run hides the tags by changing a letter of their key, which it can where the catalog is not compressed.
func (t tagsTrial) Run(b *bench) error {
	paths, err := filepath.Glob(filepath.Join(t.Set, "*.pdf"))
	if err != nil {
		return err
	}
	var tagged, untagged []string
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		if hidden := bytes.ReplaceAll(data, []byte("/StructTreeRoot"), []byte("/StructTreeGone")); !bytes.Equal(hidden, data) {
			copied, err := b.write(filepath.Base(path), hidden)
			if err != nil {
				return err
			}
			tagged, untagged = append(tagged, path), append(untagged, copied)
		}
	}
	costs, err := medians(51, b.extracting(tagged...), b.extracting(untagged...))
	if err != nil {
		return err
	}
	with, without := costs[0], costs[1]
	fmt.Printf("%d files: %.0f ms CPU with tags, %.0f ms without, ratio %.2f\n",
		len(tagged), milliseconds(with.cpu), milliseconds(without.cpu), with.cpu.Seconds()/without.cpu.Seconds())
	return nil
}
