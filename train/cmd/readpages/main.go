// Command readpages reads each document of the given corpus sets, and stores its pages
// as PAGES/SET/NAME.json. It leaves out those that the set lists as BLIND.
//
//	readpages PAGES SET_FOLDER...
package main

import (
	"bytes"
	"context"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/source/routing"
	"github.com/crossfoot/crossfoot/train/stored"
)

func main() {
	if len(os.Args) < 3 {
		log.Fatal("usage: readpages PAGES SET_FOLDER...")
	}
	reader := routing.New()
	for _, set := range os.Args[2:] {
		files, err := os.ReadDir(set)
		if err != nil {
			log.Fatal(err)
		}
		var doc stored.Document
		// Most sets have no settings, and the rest only this one.
		settings, _ := os.ReadFile(filepath.Join(set, "set.json"))
		doc.Options.Geometry.NoStitch = bytes.Contains(settings, []byte("--no-stitch"))
		blind, _ := os.ReadFile(filepath.Join(set, "BLIND"))
		for _, file := range files {
			ext := filepath.Ext(file.Name())
			name := strings.TrimSuffix(file.Name(), ext)
			if !slices.Contains([]string{".pdf", ".png", ".jpg", ".jpeg", ".tif", ".tiff"}, ext) || slices.Contains(strings.Fields(string(blind)), file.Name()) {
				continue
			}
			target := filepath.Join(os.Args[1], filepath.Base(set), name+".json")
			if err := store(reader, pipeline.File{Path: filepath.Join(set, file.Name())}, doc, target); err != nil {
				log.Printf("%s: %v", file.Name(), err)
			}
		}
	}
}

func store(reader pipeline.Reader, file pipeline.File, doc stored.Document, target string) error {
	defer reader.Release(file)
	ctx := context.Background()
	src, err := pipeline.Open(ctx, reader, file)
	if err != nil {
		return err
	}
	numbers, err := doc.Options.SelectPages(src.Pages())
	if err != nil {
		return err
	}
	if doc.Pages, err = pipeline.Read(ctx, reader, src, numbers, doc.Options, 1, nil); err != nil {
		return err
	}
	return doc.Save(target)
}
