#include <stddef.h>
#include <stdint.h>

// A decoding is the outcome of one call. Where pixels is NULL, only the header is read.
typedef struct {
	int width, height;
	// channels is how many bytes a pixel takes: grey, grey and alpha, RGB, or RGB and alpha.
	int channels;
	// inks says that the four channels are instead CMYK as Adobe stores it, 0 for full.
	int inks;
	int damaged;
	// The resolution and EXIF's orientation are 0 where the decoder does not tell.
	double dpi_x, dpi_y;
	int orientation;
	// pages is how many pictures a HEIF file has.
	int pages;
	// next is where a TIFF's next directory lies, or 0, and subfile is this one's NewSubfileType.
	uint64_t next;
	uint32_t subfile;
	// error is empty after success.
	char error[200];
} decoding;

decoding crossfoot_jpeg(const unsigned char *data, size_t size, unsigned char *pixels);

decoding crossfoot_png(const unsigned char *data, size_t size, unsigned char *pixels);

// It reads WebP and JPEG 2000.
decoding crossfoot_leptonica(const unsigned char *data, size_t size, unsigned char *pixels);

// Pages count from 0.
decoding crossfoot_heif(const unsigned char *data, size_t size, int page, unsigned char *pixels);

// It reads the directory at an offset, or with 0 the first. It writes no more than room bytes.
decoding crossfoot_tiff(const char *path, uint64_t offset, unsigned char *pixels, size_t room);
