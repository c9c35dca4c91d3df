package local

import (
	"time"

	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/table"
)

// read takes one document through the pipeline, and shows its progress.
func (h *Host) read(f *file) error {
	if err := h.ctx.Err(); err != nil {
		return err
	}
	reader, reading, in := h.config.Reader, h.config.Reading, f.in
	h.change(func() { f.item.State = "running" })
	paths, remove, err := in.Spool(h.ctx, reading.Limits)
	if err != nil {
		return err
	}
	h.removeAtClose(remove)
	files := reading.Files(paths...)
	defer func() {
		for _, file := range files {
			reader.Release(file)
		}
	}()
	src, err := pipeline.Open(h.ctx, reader, files...)
	if err != nil {
		return err
	}
	numbers, err := reading.Options.SelectPages(src.Pages())
	if err != nil {
		return err
	}
	h.change(func() { f.item.Pages, f.item.SHA256 = len(numbers), src.SHA256 })
	pages, err := pipeline.Read(h.ctx, reader, src, numbers, reading.Options, reading.Jobs, func() {
		h.change(func() { f.item.PagesDone++ })
	})
	if err != nil {
		return err
	}
	work := pipeline.Assembly{SHA256: src.SHA256, Options: reading.Options, Limits: reading.Limits, Pages: len(pages)}
	doc, err := reader.Assemble(h.ctx, work, pipeline.HandOver(pages))
	if err != nil {
		return err
	}
	doc.File = in.Name
	result, err := h.config.Log.Open(doc, reading.Options).Result(h.ctx)
	if err != nil {
		return err
	}
	tally := result.Tally()
	h.change(func() {
		f.src, f.doc, f.item.Tally, f.item.State, f.item.Ended, f.item.FailedPages = src, doc, tally, "done", time.Now(), 0
		for _, p := range doc.Pages {
			if p.Outcome == table.PageFailed {
				f.item.FailedPages++
			}
		}
	})
	return nil
}
