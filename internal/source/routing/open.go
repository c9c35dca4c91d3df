package routing

import (
	"bytes"
	"errors"
	"net/http"
	"strings"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/source/raster"
)

// headerReach is how far into a file a PDF's header may lie. Mail gateways and
// web servers put text in front of it.
const headerReach = 4096

// openDocument goes by what the file holds, whatever its name.
func openDocument(c *content, file pipeline.File, pure bool) (document, error) {
	data := c.bytes
	switch {
	case raster.IsImage(data):
		return openImages(c, file, pure)
	case bytes.Contains(data[:min(len(data), headerReach)], []byte("%PDF-")):
		return openPDF(c, file, pure)
	}
	kind, _, _ := strings.Cut(http.DetectContentType(data), ";")
	return nil, fault.New(fault.Unsupported, "it is no PDF, PNG, JPEG or TIFF file (it looks like %s); convert it to one of those", kind)
}

// lasting reports whether opening the file again would fail in the same way.
func lasting(err error) bool {
	return fault.KindOf(err) != "" || errors.Is(err, pipeline.ErrNeedsNative)
}
