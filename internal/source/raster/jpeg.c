#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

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
	// scan_end is where the data of a file with one scan ends, or 0.
	size_t scan_end;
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

// Call it after the last row, when the source stands at most one marker past the scan.
static size_t find_scan_end(decoder *d) {
	size_t at = d->jpeg.src->next_input_byte - d->data;
	if (at > d->size || jpeg_has_multiple_scans(&d->jpeg)) return 0;
	for (at -= 2; at + 1 < d->size; at++) {
		if (d->data[at] == 0xff && d->data[at + 1] != 0) return at;
	}
	return 0;
}

// A shrink of 8 decodes one pixel a block.
static void decode(decoder *d, unsigned char *pixels, int shrink) {
	j_decompress_ptr jpeg = &d->jpeg;
	if (setjmp(d->failed)) return;
	jpeg_create_decompress(jpeg);
	jpeg->progress = &d->progress;
	jpeg_mem_src(jpeg, d->data, d->size);
	jpeg_read_header(jpeg, TRUE);
	d->out.width = jpeg->image_width;
	d->out.height = jpeg->image_height;
	d->out.channels = jpeg->num_components;
	d->out.inks = jpeg->num_components == 4;
	if (!pixels) return;
	jpeg->out_color_space = d->out.inks ? JCS_CMYK : d->out.channels == 3 ? JCS_RGB : JCS_GRAYSCALE;
	jpeg->scale_denom = shrink;
	jpeg_start_decompress(jpeg);
	while (jpeg->output_scanline < jpeg->output_height) {
		JSAMPROW row = pixels + (size_t)jpeg->output_scanline * jpeg->output_width * d->out.channels;
		jpeg_read_scanlines(jpeg, &row, 1);
	}
	d->scan_end = find_scan_end(d);
	jpeg_finish_decompress(jpeg);
}

static void run(decoder *d, unsigned char *pixels, int shrink) {
	d->progress.progress_monitor = count_scans;
	d->jpeg.err = jpeg_std_error(&d->errors);
	d->errors.error_exit = fail;
	d->errors.emit_message = warn;
	decode(d, pixels, shrink);
	jpeg_destroy_decompress(&d->jpeg);
}

// libjpeg reads ahead, and so never tells of a few bytes left over, though they mean that
// all after some block has slipped sideways. A sound scan cannot do without its last bytes.
static int has_bytes_to_spare(const decoder *whole) {
	size_t end = whole->scan_end;
	if (end < 16 || whole->jpeg.arith_code) return 0;
	while (end > 16 && whole->data[end - 1] == whole->data[whole->scan_end - 1]) end--;
	decoder cut = {.data = whole->data, .size = end - 1};
	unsigned char *small = malloc((size_t)(whole->out.width / 8 + 1) * (whole->out.height / 8 + 1) * whole->out.channels);
	if (!small) return 0;
	run(&cut, small, 8);
	free(small);
	return !cut.out.damaged && !cut.out.error[0];
}

decoding crossfoot_jpeg(const unsigned char *data, size_t size, unsigned char *pixels) {
	decoder d = {.data = data, .size = size};
	run(&d, pixels, 1);
	d.out.damaged = d.out.damaged || has_bytes_to_spare(&d);
	return d.out;
}
