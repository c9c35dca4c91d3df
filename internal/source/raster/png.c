#include <stdio.h>
#include <string.h>

#include <png.h>

#include "codec.h"

typedef struct {
	png_structp png;
	png_infop info;
	const unsigned char *data;
	size_t left;
	decoding out;
} decoder;

static void fail(png_structp png, const char *cause) {
	decoder *d = png_get_error_ptr(png);
	snprintf(d->out.error, sizeof d->out.error, "%s", cause);
	png_longjmp(png, 1);
}

// Warnings are about colour profiles and text, never about pixels.
static void ignore(png_structp png, const char *warning) {}

static void feed(png_structp png, unsigned char *to, size_t size) {
	decoder *d = png_get_io_ptr(png);
	if (size > d->left) png_error(png, "it is cut short");
	memcpy(to, d->data, size);
	d->data += size;
	d->left -= size;
}

static int has_grey_palette(decoder *d) {
	png_colorp colours;
	int count;
	if (png_get_color_type(d->png, d->info) != PNG_COLOR_TYPE_PALETTE || !png_get_PLTE(d->png, d->info, &colours, &count)) return 0;
	while (count > 0 && colours->red == colours->green && colours->red == colours->blue) colours++, count--;
	return count == 0;
}

static void decode(decoder *d, unsigned char *pixels) {
	png_structp png = d->png;
	if (setjmp(png_jmpbuf(png))) return;
	png_set_read_fn(png, d, feed);
	// Skipping colour profiles and gamma keeps the greys as they are stored.
	png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
	png_read_info(png, d->info);
	png_set_expand(png);
	png_set_strip_16(png);
	if (has_grey_palette(d)) png_set_rgb_to_gray_fixed(png, PNG_ERROR_ACTION_NONE, 29900, 58700);
	int passes = png_set_interlace_handling(png);
	png_read_update_info(png, d->info);
	d->out.width = png_get_image_width(png, d->info);
	d->out.height = png_get_image_height(png, d->info);
	d->out.channels = png_get_channels(png, d->info);
	if (!pixels) return;
	while (passes--) {
		for (size_t y = 0; y < d->out.height; y++) png_read_row(png, pixels + y * d->out.width * d->out.channels, NULL);
	}
}

decoding crossfoot_png(const unsigned char *data, size_t size, unsigned char *pixels) {
	decoder d = {.data = data, .left = size};
	d.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &d, fail, ignore);
	d.info = png_create_info_struct(d.png);
	if (!d.info) return (decoding){.error = "out of memory"};
	decode(&d, pixels);
	png_destroy_read_struct(&d.png, &d.info, NULL);
	return d.out;
}
