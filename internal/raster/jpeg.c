#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

#include <jerror.h>

#include "codec.h"

// A progressive file is gone over once for each scan, and honest ones have about ten.
enum { most_scans = 500 };

typedef struct {
	struct jpeg_decompress_struct jpeg;
	struct jpeg_error_mgr errors;
	struct jpeg_progress_mgr progress;
	jmp_buf failed;
	const unsigned char *data;
	size_t size;
	decoding out;
} decoder;

static void fail(j_common_ptr jpeg) {
	decoder *d = (decoder *)jpeg;
	jpeg->err->format_message(jpeg, d->out.error);
	longjmp(d->failed, 1);
}

// Scanners pad a scan with one repeated byte. Anything else is data that the decoder,
// having lost step, had no blocks left for.
static int is_padding(decoder *d, size_t skipped) {
	// The source stands at the start of the marker's run of 0xff.
	size_t end = d->jpeg.src->next_input_byte - d->data;
	if (end > d->size || skipped > end) return 1;
	for (size_t i = 2; i + 8 <= skipped; i++) {
		if (d->data[end - i] != d->data[end - 1]) return 0;
	}
	return 1;
}

static void warn(j_common_ptr jpeg, int level) {
	decoder *d = (decoder *)jpeg;
	if (level >= 0) return;
	switch (jpeg->err->msg_code) {
	case JWRN_ADOBE_XFORM:
	case JWRN_JFIF_MAJOR:
	case JWRN_NOT_SEQUENTIAL:
		break;
	case JWRN_JPEG_EOF:
		// If more than the end marker is lost from a scan, another warning follows.
		d->out.damaged |= d->jpeg.progressive_mode;
		break;
	case JWRN_EXTRANEOUS_DATA:
		d->out.damaged |= d->jpeg.input_scan_number > 0 && !is_padding(d, jpeg->err->msg_parm.i[0]);
		break;
	default:
		d->out.damaged = 1;
	}
}

static void count_scans(j_common_ptr jpeg) {
	if (((decoder *)jpeg)->jpeg.input_scan_number > most_scans) ERREXIT(jpeg, JERR_BAD_PROG_SCRIPT);
}

static void decode(decoder *d, unsigned char *pixels) {
	j_decompress_ptr jpeg = &d->jpeg;
	if (setjmp(d->failed)) return;
	jpeg_create_decompress(jpeg);
	jpeg->progress = &d->progress;
	jpeg_mem_src(jpeg, d->data, d->size);
	jpeg_read_header(jpeg, TRUE);
	d->out.width = jpeg->image_width;
	d->out.height = jpeg->image_height;
	d->out.channels = jpeg->num_components == 4 ? 4 : 1;
	if (!pixels) return;
	jpeg->out_color_space = d->out.channels == 4 ? JCS_CMYK : JCS_GRAYSCALE;
	jpeg_start_decompress(jpeg);
	while (jpeg->output_scanline < jpeg->output_height) {
		JSAMPROW row = pixels + (size_t)jpeg->output_scanline * d->out.width * d->out.channels;
		jpeg_read_scanlines(jpeg, &row, 1);
	}
	jpeg_finish_decompress(jpeg);
}

decoding crossfoot_jpeg(const unsigned char *data, size_t size, unsigned char *pixels) {
	decoder d = {.data = data, .size = size, .progress.progress_monitor = count_scans};
	d.jpeg.err = jpeg_std_error(&d.errors);
	d.errors.error_exit = fail;
	d.errors.emit_message = warn;
	decode(&d, pixels);
	jpeg_destroy_decompress(&d.jpeg);
	return d.out;
}
