#include <stddef.h>

// A decoding is the outcome of one call. Where pixels is NULL, only the header is read.
typedef struct {
	int width, height;
	// channels is how many bytes a pixel takes.
	int channels;
	int damaged;
	// error is empty after success.
	char error[200];
} decoding;

// Its channels are grey, or the four inks as Adobe stores them, 0 for full.
decoding crossfoot_jpeg(const unsigned char *data, size_t size, unsigned char *pixels);

// Its channels are grey, or grey and alpha.
decoding crossfoot_png(const unsigned char *data, size_t size, unsigned char *pixels);
