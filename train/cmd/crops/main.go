// Command crops cuts the first page of each file into the pieces that the recogniser
// reads. OUT/NAME.pgm has them side by side, and OUT/NAME.tsv each one's width and box.
//
//	crops OUT FILE...
package main

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/source/routing"
	"github.com/crossfoot/crossfoot/ocr"
)

func main() {
	if len(os.Args) < 3 {
		log.Fatal("usage: crops OUT FILE...")
	}
	if err := os.MkdirAll(os.Args[1], 0o755); err != nil {
		log.Fatal(err)
	}
	reader := routing.New()
	for _, path := range os.Args[2:] {
		name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
		if err := cut(reader, pipeline.File{Path: path}, filepath.Join(os.Args[1], name)); err != nil {
			log.Printf("%s: %v", path, err)
		}
	}
}

func cut(reader *routing.Reader, file pipeline.File, target string) error {
	defer reader.Release(file)
	scan, err := reader.Scan(context.Background(), file, 1)
	if err != nil {
		return err
	}
	crops, err := ocr.Crops(scan)
	if err != nil || len(crops) == 0 {
		return err
	}
	var list bytes.Buffer
	width, height := 0, crops[0].Picture.Rect.Dy()
	for _, c := range crops {
		width += c.Picture.Rect.Dx()
		fmt.Fprintf(&list, "%d\t%.2f\t%.2f\t%.2f\t%.2f\n", c.Picture.Rect.Dx(), c.Box.X0, c.Box.Top, c.Box.X1, c.Box.Bottom)
	}
	picture := fmt.Appendf(nil, "P5 %d %d 255\n", width, height)
	for y := range height {
		for _, c := range crops {
			picture = append(picture, c.Picture.Pix[y*c.Picture.Stride:][:c.Picture.Rect.Dx()]...)
		}
	}
	if err := os.WriteFile(target+".pgm", picture, 0o644); err != nil {
		return err
	}
	return os.WriteFile(target+".tsv", list.Bytes(), 0o644)
}
