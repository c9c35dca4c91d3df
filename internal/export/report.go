package export

import (
	"context"
	"errors"
	"io"

	"github.com/crossfoot/crossfoot/table"
)

// writeReport writes one self-contained page. pictures may be nil.
func writeReport(context.Context, io.Writer, *table.Document, Pictures) error {
	return errors.ErrUnsupported
}
