#include <stdint.h>

// A layer's weights come in panels of PANEL outputs. Within a panel, each four inputs in a row
// have four weights for the first output, then four for the second, and so on.
#define PANEL 16

// A convolution over bytes that are laid out by column, row and channel. A window is `width`
// runs of `run` bytes that lie `apart`, and `run` is a multiple of 4.
typedef struct {
	int width, run, apart, inputs, outputs;
	// size is that of the whole input.
	int size;
	// adds says that the input at a result's own place is added to it.
	int adds;
} crossfoot_layer;

enum { CROSSFOOT_PLAIN, CROSSFOOT_AVX2, CROSSFOOT_AVX512, CROSSFOOT_NEON };

int crossfoot_can_run(int path);

// crossfoot_convolve takes the window at in+from[i] to out+to[i], for each i below count.
// Results are bytes from 0 to 127 or, where out is null, floats in scores.
void crossfoot_convolve(int path, crossfoot_layer layer, const int8_t *weights, const int32_t *bias, const float *scale,
	const uint8_t *in, const int32_t *from, const int32_t *to, int count, uint8_t *out, float *scores);
