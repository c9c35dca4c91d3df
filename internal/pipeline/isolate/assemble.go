package isolate

import (
	"bufio"
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"io"
	"iter"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/output/docjson"
	"github.com/crossfoot/crossfoot/internal/output/spill"
	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

// longDocument is the most pages that are assembled in about the time of one scan.
const longDocument = 200

// Assemble turns pages into a document in a child, which is killed at the limit of
// memory, or when it has had the time of all its pages.
func (p *Pool) Assemble(ctx context.Context, work pipeline.Assembly, pages iter.Seq2[page.Page, error]) (table.Document, error) {
	var text spill.Buffer
	defer text.Close()
	if err := p.assemble(ctx, work, pages, &text); err != nil {
		return table.Document{}, err
	}
	return docjson.Read(text.Reader())
}

// assemble takes no slot for a long document, so that urgent pages do not wait for it,
// and ends its child before this process makes a copy of the document.
func (p *Pool) assemble(ctx context.Context, work pipeline.Assembly, pages iter.Seq2[page.Page, error], to io.Writer) error {
	short, take := work.Pages <= longDocument, p.takeNew
	if short {
		if err := p.enter(ctx); err != nil {
			return err
		}
		defer p.leave()
		take = func() (*child, error) { return p.take(pipeline.File{}) }
	}
	c, err := take()
	if err != nil {
		return err
	}
	limits := work.Limits.OrDefault()
	limits.PageTime = min(limits.PageTime, 24*time.Hour) * time.Duration(min(max(work.Pages, 1), 100_000))
	var out reply
	err = c.converse(ctx, "assembling", limits, func() error {
		if err := c.send(request{Op: opAssemble, Assembly: work}); err != nil {
			return err
		}
		sent := 0
		for one, err := range pages {
			if err == nil {
				err = c.send(request{Op: opPage, Page: one})
			}
			if err != nil {
				return err
			}
			// What the pages leave behind here would lie idle while the child needs all it can get.
			if sent++; !short && (work.Pages-sent)%(work.Pages/4) == 0 {
				debug.FreeOSMemory()
			}
		}
		return c.receive(&out, to)
	})
	p.give(c, err == nil && short)
	// A child that had served before may have died of something else, and is worth a new try.
	if death, ok := errors.AsType[deathError](err); ok && !death.fromOutside() && c.served == 1 {
		return fault.New(fault.Unsupported, "assembling it crashes crossfoot (%v); please report this, with the file if you can", death.state)
	}
	return cmp.Or(err, out.err())
}

// assembleFor is the child's side: it takes the pages that follow the request, and
// sends the document's JSON in pieces.
func assembleFor(work pipeline.Assembly, requests func(*request) error, replies *gob.Encoder) *reply {
	if work.Pages > longDocument {
		// On one core the collector falls behind, and the document takes more memory as well as time.
		runtime.SetDefaultGOMAXPROCS()
		SpareMemory()
	}
	held := make([]page.Page, 0, work.Pages)
	for range work.Pages {
		var req request
		if err := requests(&req); err != nil {
			return failure(err)
		}
		held = append(held, req.Page)
	}
	text := bufio.NewWriterSize(pieces{replies}, 64<<10)
	if err := writeAssembled(text, work, held); err != nil {
		return failure(err)
	}
	if err := text.Flush(); err != nil {
		return failure(err)
	}
	return &reply{}
}

// writeAssembled writes a document's JSON, and never holds its cells in their public form.
func writeAssembled(to io.Writer, work pipeline.Assembly, pages []page.Page) error {
	long := packed.CountWords(pages) >= pipeline.ManyWords
	doc, err := pipeline.AssemblePacked(pages, work.SHA256, work.Options)
	if err != nil {
		return err
	}
	if long {
		// Whoever takes the text begins to grow now.
		debug.FreeOSMemory()
	}
	if err := docjson.WritePacked(to, doc); err != nil {
		return fault.New(fault.Unsupported, "its result cannot be put as JSON: %v", err)
	}
	return nil
}

// pieces sends each write as a reply that another follows.
type pieces struct{ replies *gob.Encoder }

func (p pieces) Write(data []byte) (int, error) {
	return len(data), p.replies.Encode(reply{Piece: data})
}

// safeBytesAWord is more than twice what assembly was seen to take for each word.
const safeBytesAWord = 2 << 10

// Assemble works in this process where the document cannot come near the limit of
// memory, which saves two copies, and else in a child.
func (s *Split) Assemble(ctx context.Context, work pipeline.Assembly, pages iter.Seq2[page.Page, error]) (table.Document, error) {
	held := make([]page.Page, 0, work.Pages)
	for p, err := range pages {
		if err != nil {
			return table.Document{}, err
		}
		held = append(held, p)
	}
	words := packed.CountWords(held)
	if words*safeBytesAWord>>20 >= work.Limits.OrDefault().MemoryMB {
		doc, err := s.pool.Assemble(ctx, work, pipeline.HandOver(held))
		return doc, final(err)
	}
	if words < pipeline.ManyWords {
		return pipeline.Assemble(held, work.SHA256, work.Options)
	}
	// By way of a file, the packed cells are gone before the public ones are made.
	var text spill.Buffer
	defer text.Close()
	if err := writeAssembled(&text, work, held); err != nil {
		return table.Document{}, err
	}
	return docjson.Read(text.Reader())
}
