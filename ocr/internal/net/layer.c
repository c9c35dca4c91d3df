// Sums are taken in one order and never fused, so every processor gives the same bits.
#pragma GCC optimize("fp-contract=off")

typedef float lanes __attribute__((vector_size(64), aligned(4)));

#if defined(__x86_64__) && defined(__linux__)
#define WIDEST __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define WIDEST
#endif

// Most inputs are zero, being paper or cut off by the last layer, so only the others are listed.
static inline __attribute__((always_inline)) void gather(int vectors, const float *weights, const float *bias,
	const float *values, const int *places, int count, float *out) {
	lanes sums[8];
#pragma GCC unroll 8
	for (int v = 0; v < vectors; v++) sums[v] = ((const lanes *)bias)[v];
	for (int i = 0; i < count; i++) {
		const lanes *row = (const lanes *)weights + places[i] * vectors;
#pragma GCC unroll 8
		for (int v = 0; v < vectors; v++) sums[v] += row[v] * values[i];
	}
#pragma GCC unroll 8
	for (int v = 0; v < vectors; v++) ((lanes *)out)[v] = sums[v];
}

// Pictures are laid out by column, row and channel, and weights by row, column,
// input and output. There are 32, 48 or 128 outputs, and a window has at most 1024 inputs.
WIDEST void crossfoot_convolve(const float *in, int columns, int rows, int inputs, const float *weights, const float *bias,
	int height, int width, int down, int across, int dilation, int outputs, float *out) {
	float values[1025];
	int places[1025];
	for (int centre = 0; centre + across <= columns; centre += across) {
		for (int top = 0; top + height <= rows; top += down, out += outputs) {
			int count = 0;
			for (int dx = 0; dx < width; dx++) {
				int x = centre + across / 2 + (dx - width / 2) * dilation;
				if (x < 0 || x >= columns) continue;
				for (int dy = 0; dy < height; dy++) {
					const float *pixel = in + (x * rows + top + dy) * inputs;
					for (int c = 0; c < inputs; c++) {
						values[count] = pixel[c];
						places[count] = (dy * width + dx) * inputs + c;
						count += pixel[c] > 0;
					}
				}
			}
			switch (outputs) {
			case 32: gather(2, weights, bias, values, places, count, out); break;
			case 48: gather(3, weights, bias, values, places, count, out); break;
			default: gather(8, weights, bias, values, places, count, out);
			}
		}
	}
}
