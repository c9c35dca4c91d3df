package raster

import (
	"fmt"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/source/limit"
)

// tiffPages gives the offsets of the directories, leaving out masks, and previews unless there is nothing else.
func tiffPages(path string, limits limit.Limits) ([]uint64, error) {
	var pages, previews []uint64
	most, seen := limits.OrDefault().Pages, map[uint64]bool{}
	for offset := uint64(0); ; {
		head, err := tiffCodec(path, offset).header()
		switch {
		case err != nil && offset == 0:
			return nil, err
		// To deliver the pages so far would be to lose the rest in silence.
		case err != nil || seen[offset]:
			return nil, fault.New(fault.Damaged, "the TIFF's list of pages is cut short or loops after %d pages; copy or scan it again", len(pages))
		case head.mask:
		case head.reduced:
			previews = append(previews, offset)
		default:
			pages = append(pages, offset)
		}
		if len(pages) > most {
			return nil, limit.Exceeded(fmt.Sprintf("it has at least %d pages", len(pages)), most, "--max-pages")
		}
		if seen[offset], offset = true, head.next; offset == 0 {
			break
		}
	}
	if len(pages) == 0 {
		return previews, nil
	}
	return pages, nil
}
