#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <tiffio.h>

#include "codec.h"

typedef struct {
	TIFF *tiff;
	uint16_t bits, samples, format, photometric;
	// lossy says that the coding has no checksum and goes on after a fault, and drawing that pixels are being decoded.
	int lossy, drawing;
	// plain says that we convert the samples ourselves, and alpha that the one after the colours is that.
	int plain, alpha;
	char cause[200];
	decoding out;
} decoder;

static int on_error(TIFF *tiff, void *to, const char *module, const char *format, va_list values) {
	decoder *d = to;
	vsnprintf(d->cause, sizeof d->cause, format, values);
	d->out.damaged |= d->drawing && d->lossy;
	return 1;
}

// Other warnings are about tags, and about codings that are merely old.
static int on_warning(TIFF *tiff, void *to, const char *module, const char *format, va_list values) {
	decoder *d = to;
	d->out.damaged |= d->drawing && module && (!strncmp(module, "Fax", 3) || !strcmp(module, "JPEGLib") || !strcmp(module, "LibJpeg") || !strcmp(module, "PackBitsDecode"));
	return 1;
}

static void fail(decoder *d) { snprintf(d->out.error, sizeof d->out.error, "%s", d->cause[0] ? d->cause : "it is cut short"); }

// sample gives the nth sample of a row, from 0 to 255. libtiff has put whole words in our byte order.
static int sample(const decoder *d, const unsigned char *row, size_t n) {
	if (d->bits == 8) return row[n];
	if (d->bits == 16) return ((const uint16_t *)row)[n] >> 8;
	if (d->bits == 32 && d->format != SAMPLEFORMAT_IEEEFP) return ((const uint32_t *)row)[n] >> 24;
	if (d->bits == 32) {
		float level = ((const float *)row)[n];
		return level >= 1 ? 255 : level > 0 ? (int)(level * 255) : 0;
	}
	int value = 0;
	for (size_t bit = n * d->bits; bit < (n + 1) * d->bits; bit++) value = value << 1 | (row[bit / 8] >> (7 - bit % 8) & 1);
	return value * 255 / ((1 << d->bits) - 1);
}

static void put_colour(const decoder *d, const unsigned char *row, size_t first, unsigned char *to) {
	int inked = d->photometric == PHOTOMETRIC_SEPARATED, light = inked ? 255 - sample(d, row, first + 3) : 255;
	for (int c = 0; c < 3; c++) to[c] = inked ? (255 - sample(d, row, first + c)) * light / 255 : sample(d, row, first + c);
	to[3] = d->alpha ? sample(d, row, first + 3 + inked) : 255;
}

static void put_pixels(const decoder *d, const unsigned char *row, size_t count, unsigned char *to) {
	if (d->out.channels == 4) {
		for (size_t x = 0; x < count; x++) put_colour(d, row, x * d->samples, to + 4 * x);
		return;
	}
	int flip = (d->photometric == PHOTOMETRIC_MINISWHITE ? 255 : 0) ^ (d->format == SAMPLEFORMAT_INT ? 128 : 0);
	if (d->bits == 1 && d->samples == 1) {
		for (size_t x = 0; x < count; x++) to[x] = -(row[x / 8] >> (7 - x % 8) & 1) ^ flip;
		return;
	}
	for (size_t x = 0; x < count; x++) {
		*to++ = sample(d, row, x * d->samples) ^ flip;
		if (d->out.channels == 2) *to++ = sample(d, row, x * d->samples + 1);
	}
}

// libtiff's own conversion takes four bytes for each pixel, and leaves out the alpha of most greys and of inks.
static void read_samples(decoder *d, unsigned char *pixels) {
	size_t w = d->out.width, h = d->out.height;
	uint32_t across = w, down = 1;
	int tiled = TIFFIsTiled(d->tiff);
	if (tiled) {
		TIFFGetField(d->tiff, TIFFTAG_TILEWIDTH, &across);
		TIFFGetField(d->tiff, TIFFTAG_TILELENGTH, &down);
	}
	size_t stride = tiled ? TIFFTileRowSize(d->tiff) : TIFFScanlineSize(d->tiff);
	unsigned char *block = stride && across && down ? calloc(down, stride) : NULL;
	if (!block) return fail(d);
	memset(pixels, 255, w * h * d->out.channels);
	size_t read = 0;
	for (size_t y = 0; y < h && !d->out.error[0]; y += down) {
		for (size_t x = 0; x < w; x += across) {
			if ((tiled ? TIFFReadTile(d->tiff, block, x, y, 0, 0) : TIFFReadScanline(d->tiff, block, y, 0)) < 0) {
				if (!d->lossy) fail(d);
				d->out.damaged = 1;
				continue;
			}
			for (size_t i = 0; i < down && y + i < h; i++, read++) {
				put_pixels(d, block + i * stride, w - x < across ? w - x : across, pixels + ((y + i) * w + x) * d->out.channels);
			}
		}
	}
	if (!read) fail(d);
	free(block);
}

static void read_colours(decoder *d, unsigned char *pixels) {
	TIFFRGBAImage image;
	char refusal[1024];
	if (!TIFFRGBAImageBegin(&image, d->tiff, 1, refusal)) {
		snprintf(d->out.error, sizeof d->out.error, "%.199s", refusal);
		return;
	}
	image.req_orientation = image.orientation;
	if (!TIFFRGBAImageGet(&image, (uint32_t *)pixels, d->out.width, d->out.height)) fail(d);
	TIFFRGBAImageEnd(&image);
	// The colours come multiplied by their alpha, so that white paper is what is left to add.
	for (unsigned char *p = pixels, *end = p + (size_t)d->out.width * d->out.height * 4; p < end; p += 4) {
		uint32_t abgr = *(uint32_t *)p;
		for (int c = 0; c < 3; c++) {
			unsigned level = (abgr >> 8 * c & 255) + 255 - TIFFGetA(abgr);
			p[c] = level > 255 ? 255 : level;
		}
		p[3] = 255;
	}
}

static void read_header(decoder *d) {
	uint32_t w = 0, h = 0;
	uint16_t planes, coding, unit, orientation, extras, *kinds;
	float x = 0, y = 0;
	TIFFGetField(d->tiff, TIFFTAG_IMAGEWIDTH, &w);
	TIFFGetField(d->tiff, TIFFTAG_IMAGELENGTH, &h);
	TIFFGetField(d->tiff, TIFFTAG_XRESOLUTION, &x);
	TIFFGetField(d->tiff, TIFFTAG_YRESOLUTION, &y);
	TIFFGetFieldDefaulted(d->tiff, TIFFTAG_RESOLUTIONUNIT, &unit);
	TIFFGetFieldDefaulted(d->tiff, TIFFTAG_ORIENTATION, &orientation);
	TIFFGetFieldDefaulted(d->tiff, TIFFTAG_SUBFILETYPE, &d->out.subfile);
	TIFFGetFieldDefaulted(d->tiff, TIFFTAG_BITSPERSAMPLE, &d->bits);
	TIFFGetFieldDefaulted(d->tiff, TIFFTAG_SAMPLESPERPIXEL, &d->samples);
	TIFFGetFieldDefaulted(d->tiff, TIFFTAG_SAMPLEFORMAT, &d->format);
	TIFFGetFieldDefaulted(d->tiff, TIFFTAG_EXTRASAMPLES, &extras, &kinds);
	TIFFGetFieldDefaulted(d->tiff, TIFFTAG_PLANARCONFIG, &planes);
	TIFFGetFieldDefaulted(d->tiff, TIFFTAG_COMPRESSION, &coding);
	int fax = coding == COMPRESSION_CCITTRLE || coding == COMPRESSION_CCITTFAX3 || coding == COMPRESSION_CCITTFAX4;
	if (!TIFFGetField(d->tiff, TIFFTAG_PHOTOMETRIC, &d->photometric)) d->photometric = d->samples > 2 ? PHOTOMETRIC_RGB : !fax;
	d->lossy = fax || coding == COMPRESSION_JPEG;
	d->out.width = w > INT32_MAX ? INT32_MAX : w;
	d->out.height = h > INT32_MAX ? INT32_MAX : h;
	d->out.dpi_x = unit == RESUNIT_CENTIMETER ? x * 2.54 : x;
	d->out.dpi_y = unit == RESUNIT_CENTIMETER ? y * 2.54 : y;
	d->out.orientation = orientation;
	int colours = d->photometric <= PHOTOMETRIC_MINISBLACK ? 1 : d->photometric == PHOTOMETRIC_SEPARATED ? 4 :
		d->photometric == PHOTOMETRIC_RGB && d->bits != 8 && d->bits != 16 ? 3 : 0;
	d->plain = colours && d->samples >= colours && (d->samples == 1 || planes == PLANARCONFIG_CONTIG) &&
		d->bits > 0 && (d->bits == 32 || d->bits <= 16 && d->format != SAMPLEFORMAT_IEEEFP);
	d->alpha = d->samples > colours && extras > 0 && kinds[0] != EXTRASAMPLE_UNSPECIFIED;
	d->out.channels = d->plain && colours == 1 ? 1 + d->alpha : 4;
}

static void decode(decoder *d, uint64_t offset, unsigned char *pixels, size_t room) {
	if (!d->tiff || offset && !TIFFSetSubDirectory(d->tiff, offset)) return fail(d);
	read_header(d);
	if (pixels && (size_t)d->out.width * d->out.height * d->out.channels != room) return fail(d);
	if (pixels) {
		d->drawing = 1;
		return d->plain ? read_samples(d, pixels) : read_colours(d, pixels);
	}
	// A next directory that cannot be read is left for its own call to report.
	if (!TIFFLastDirectory(d->tiff)) d->out.next = TIFFReadDirectory(d->tiff) ? TIFFCurrentDirOffset(d->tiff) : UINT64_MAX;
}

decoding crossfoot_tiff(const char *path, uint64_t offset, unsigned char *pixels, size_t room) {
	decoder d = {0};
	TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
	if (!options) return (decoding){.error = "out of memory"};
	TIFFOpenOptionsSetErrorHandlerExtR(options, on_error, &d);
	TIFFOpenOptionsSetWarningHandlerExtR(options, on_warning, &d);
	// No strip of a picture is much larger than the picture in four channels of 16 bits.
	TIFFOpenOptionsSetMaxSingleMemAlloc(options, 8 * room + (64 << 20));
	// Without "m" the file is mapped, and one that is cut meanwhile would end the process.
	d.tiff = TIFFOpenExt(path, "rm", options);
	TIFFOpenOptionsFree(options);
	decode(&d, offset, pixels, room);
	if (d.tiff) TIFFClose(d.tiff);
	return d.out;
}
