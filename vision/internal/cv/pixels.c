// Loops over every pixel, which the compiler turns into vector code. Every processor gives
// the same bytes: all is in integers but for one division, which IEEE 754 rounds alike.
#pragma GCC optimize("O3")

#include <string.h>
#include <sys/param.h>

#include "pixels.h"

// WIDE builds a function for AVX2 too, which the loader picks where the processor has it.
#if defined(__x86_64__) && defined(__GLIBC__)
#define WIDE __attribute__((target_clones("avx2", "default")))
#else
#define WIDE
#endif

static inline uint8_t lesser(uint8_t a, uint8_t b) { return a < b ? a : b; }
static inline uint8_t greater(uint8_t a, uint8_t b) { return a > b ? a : b; }
static inline long clamp(long v, long from, long to) { return v < from ? from : v > to ? to : v; }

static inline __attribute__((always_inline)) void greater_of(uint8_t *restrict out, const uint8_t *restrict a, const uint8_t *restrict b, long n, uint8_t flip) {
	for (long x = 0; x < n; x++) out[x] = greater(a[x], b[x]) ^ flip;
}

static inline __attribute__((always_inline)) void raise_to(uint8_t *restrict row, const uint8_t *restrict other, long n) {
	for (long x = 0; x < n; x++) row[x] = greater(row[x], other[x]);
}

// widen gives each pixel of a row the greatest in a window, which doubles from pass to pass.
static inline __attribute__((always_inline)) void widen(uint8_t *out, const uint8_t *restrict in, uint8_t *a, uint8_t *b, long w, long across, uint8_t flip) {
	uint8_t *restrict start = across == 1 ? out : a + across / 2;
	for (long x = 0; x < w; x++) start[x] = in[x] ^ flip;
	if (across == 1) return;
	memset(a, 0, across / 2), memset(a + across / 2 + w, 0, across / 2);
	long span = 1;
	for (; 2 * span < across; span *= 2) {
		uint8_t *wider = b;
		greater_of(wider, a, a + span, w + across - 2 * span, 0);
		b = a, a = wider;
	}
	greater_of(out, a, a + across - span, w, 0);
}

// Down the picture this is van Herk's method: in blocks as tall as the window, any window is
// the end of one block and the start of the next. A row is read before it is written.
WIDE void crossfoot_extreme(uint8_t *out, const uint8_t *in, uint8_t *scratch, long w, long h, long across, long down, uint8_t flip) {
	uint8_t *a = scratch, *b = a + w + across, *start = b + w + across, *ends = start + w, *rows = ends + down * w;
	for (long y = -down + 1, k = 0; y < h; y++, k++) {
		const long from = y + down / 2;
		uint8_t *row = rows + k * w;
		if (from >= 0 && from < h)
			widen(row, in + from * w, a, b, w, across, flip);
		else
			memset(row, 0, w);
		if (k == 0)
			memcpy(start, row, w);
		else
			raise_to(start, row, w);
		if (y >= 0) greater_of(out + y * w, start, k == down - 1 ? start : ends + (k + 1) * w, w, flip);
		if (k < down - 1) continue;
		for (; k > 1; k--) raise_to(rows + (k - 1) * w, rows + k * w, w);
		uint8_t *spent = ends;
		ends = rows, rows = spent, k = -1;
	}
}

WIDE void crossfoot_mean_of_rows(uint8_t *restrict out, const uint8_t *restrict in, uint16_t *restrict sums, long w, long rows, long by) {
	const uint16_t share = 65535 / by;
	for (long row = 0; row < rows; row++, out += w) {
		memset(sums, 0, w * sizeof *sums);
		for (long k = 0; k < by; k++, in += w)
			for (long x = 0; x < w; x++) sums[x] += in[x];
		for (long x = 0; x < w; x++) out[x] = (uint32_t)sums[x] * share >> 16;
	}
}

WIDE void crossfoot_tiles(uint8_t *restrict least, uint8_t *restrict most, uint8_t *restrict mean, const uint8_t *restrict in, uint16_t *scratch,
                     long stride, long w, long h, long by) {
	const long n = w * by;
	const uint32_t share = (1 << 20) / (by * by) + 1;
	uint16_t *restrict sums = scratch, *restrict across = sums + n;
	uint8_t *restrict lows = (uint8_t *)(across + n), *restrict highs = lows + n, *restrict low = highs + n, *restrict high = low + n;
	for (long y = 0; y < h; y++) {
		memset(sums, 0, n * sizeof *sums), memset(lows, 255, n), memset(highs, 0, n);
		for (long k = 0; k < by; k++, in += stride) {
#pragma GCC ivdep
			for (long x = 0; x < n; x++) sums[x] += in[x], lows[x] = lesser(lows[x], in[x]), highs[x] = greater(highs[x], in[x]);
		}
		// It is quicker to go over every place in vectors than over every tile's own pixels.
		memcpy(across, sums, n * sizeof *sums), memcpy(low, lows, n), memcpy(high, highs, n);
		for (long k = 1; k < by; k++) {
#pragma GCC ivdep
			for (long x = 0; x < n - k; x++) across[x] += sums[x + k], low[x] = lesser(low[x], lows[x + k]), high[x] = greater(high[x], highs[x + k]);
		}
		for (long x = 0; x < n; x += by) *least++ = low[x], *most++ = high[x], *mean++ = across[x] * share >> 20;
	}
}

// spread repeats each tile's value over its pixels of row y, if that row begins new tiles.
static void spread(uint8_t *row, long y, long w, const uint8_t *tiles, long tiles_w, long tiles_h, long by) {
	if (y % by != 0 || y / by >= tiles_h) return;
	tiles += y / by * tiles_w;
	for (long x = 0, tile = 0, left = by; x < w; x++) {
		row[x] = tiles[tile];
		if (--left == 0 && tile + 1 < tiles_w) tile++, left = by;
	}
}

WIDE void crossfoot_below(uint8_t *restrict out, const uint8_t *restrict in, const uint8_t *limits, uint8_t *restrict scratch, long w, long h,
                     long tiles_w, long tiles_h, long by) {
	for (long y = 0; y < h; y++, out += w, in += w) {
		spread(scratch, y, w, limits, tiles_w, tiles_h, by);
		for (long x = 0; x < w; x++) out[x] = in[x] < scratch[x] ? 255 : 0;
	}
}

WIDE void crossfoot_darkness(uint8_t *restrict ground, const uint8_t *restrict grey, const uint8_t *floors, uint8_t *restrict scratch, long w, long h,
                        long tiles_w, long tiles_h, long by, uint8_t most_grain) {
	for (long y = 0; y < h; y++, ground += w, grey += w) {
		spread(scratch, y, w, floors, tiles_w, tiles_h, by);
		for (long x = 0; x < w; x++) {
			const uint8_t back = greater(greater(ground[x], scratch[x]), 1);
			const uint8_t paper = 3 * lesser(scratch[x], 85), lack = back - lesser(grey[x], back);
			const uint8_t grain = back > scratch[x] ? lesser((uint8_t)(greater(paper, back) - back) / 4, most_grain) : 0;
			ground[x] = (int32_t)((float)((uint8_t)(lack - lesser(grain, lack)) * 255) / (float)back);
		}
	}
}

WIDE void crossfoot_lower(uint8_t *pixels, long n, uint8_t by) {
	const uint16_t gain = 256 * 255 / (255 - by);
	for (long i = 0; i < n; i++) pixels[i] = (uint16_t)((greater(pixels[i], by) - by) * gain + 128) >> 8;
}

WIDE void crossfoot_ink(uint8_t *restrict darkest, const uint8_t *restrict dark, long n, uint8_t least) {
	const uint8_t floor = least * 2 / 3;
	for (long i = 0; i < n; i++) {
		const uint8_t third = (uint16_t)(darkest[i] * 87 + 255) >> 8;
		darkest[i] = (darkest[i] >= least) & (dark[i] >= greater(third, floor)) ? 255 : 0;
	}
}

WIDE void crossfoot_cores(uint8_t *restrict peak, const uint8_t *restrict even, const uint8_t *restrict dark, long n, uint8_t least) {
	for (long i = 0; i < n; i++) peak[i] = even[i] >= greater(least, greater(peak[i] >> 1, dark[i] >> 2)) ? 255 : 0;
}

WIDE void crossfoot_specks(uint8_t *restrict out, const uint8_t *restrict in, long w, long h, uint8_t clearly) {
	const long ring[16] = {-2 * w - 2, -2 * w - 1, -2 * w, -2 * w + 1, -2 * w + 2, -w - 2,    -w + 2,    -2,
	                       2,          w - 2,      w + 2,  2 * w - 2,  2 * w - 1,  2 * w,     2 * w + 1, 2 * w + 2};
	for (long i = 2 * w + 2; i < (h - 2) * w - 2; i++) {
		uint8_t low = 255, high = 0;
#pragma GCC unroll 16
		for (int k = 0; k < 16; k++) low = lesser(low, in[i + ring[k]]), high = greater(high, in[i + ring[k]]);
		out[i] = (uint8_t)(greater(in[i], high) - high + low - lesser(in[i], low)) >= clearly ? 255 : 0;
	}
}

// Each of across and down has five numbers for a pixel: its first source, and four weights that add up to 64.
WIDE void crossfoot_enlarge(uint8_t *restrict out, long w, long h, const uint8_t *in, long in_w, long in_h, const int32_t *across,
                       const int32_t *down, int16_t *scratch) {
	long next = down[0];
	for (long y = 0; y < h; y++, down += 5, out += w) {
		for (; next < down[0] + 4; next++) {
			const uint8_t *from = in + clamp(next, 0, in_h - 1) * in_w;
			int16_t *row = scratch + (next & 3) * w;
			for (long x = 0; x < w; x++) {
				const int32_t *t = across + 5 * x;
				if (t[0] >= 0 && t[0] + 3 < in_w) {
					const uint8_t *p = from + t[0];
					row[x] = p[0] * t[1] + p[1] * t[2] + p[2] * t[3] + p[3] * t[4];
					continue;
				}
				row[x] = 0;
				for (int k = 0; k < 4; k++) row[x] += from[clamp(t[0] + k, 0, in_w - 1)] * t[1 + k];
			}
		}
		const int16_t *restrict a = scratch + (down[0] & 3) * w, *restrict b = scratch + ((down[0] + 1) & 3) * w;
		const int16_t *restrict c = scratch + ((down[0] + 2) & 3) * w, *restrict d = scratch + ((down[0] + 3) & 3) * w;
		const int16_t ta = down[1], tb = down[2], tc = down[3], td = down[4];
		for (long x = 0; x < w; x++) {
			const int16_t v = (a[x] * ta + b[x] * tb + c[x] * tc + d[x] * td + 2048) >> 12;
			out[x] = v < 0 ? 0 : v > 255 ? 255 : v;
		}
	}
}

// mix interpolates at x and y, which have 20 bits of fraction.
static inline uint8_t mix(const uint8_t *p, long right, long below, int64_t x, int64_t y) {
	const int fx = x >> 12 & 255, fy = y >> 12 & 255;
	const int top = (p[0] << 8) + (p[right] - p[0]) * fx, bottom = (p[below] << 8) + (p[below + right] - p[below]) * fx;
	return ((top << 8) + (bottom - top) * fy + 32768) >> 16;
}

// plain_under gives the one grey of all the source under a cell, or -1. Most cells of a black-and-white scan are bare paper.
static inline __attribute__((always_inline)) int plain_under(const uint8_t *in, long in_w, long in_h, const int32_t *a, const int32_t *b) {
	long from[2], to[2];
	for (int k = 0; k < 2; k++) {
		from[k] = clamp(MIN(MIN(a[k], a[k + 2]), MIN(b[k], b[k + 2])) / CROSSFOOT_ONE, 0, (k ? in_h : in_w) - 1);
		to[k] = clamp(MAX(MAX(a[k], a[k + 2]), MAX(b[k], b[k + 2])) / CROSSFOOT_ONE + 1, 0, (k ? in_h : in_w) - 1);
	}
	const uint8_t grey = in[from[1] * in_w + from[0]];
	for (long y = from[1]; y <= to[1]; y++) {
		uint8_t other = 0;
		for (long x = from[0]; x <= to[0]; x++) other |= in[y * in_w + x] ^ grey;
		if (other) return -1;
	}
	return grey;
}

// corners has the source's x and y for each corner of the cells, row by row.
WIDE void crossfoot_warp(uint8_t *restrict out, long stride, long w, long h, const uint8_t *restrict in, long in_w, long in_h, const int32_t *corners) {
	enum { N = CROSSFOOT_CELL };
	const long columns = (w + N - 1) / N + 1;
	const int64_t last_x = (int64_t)(in_w - 1) << 20, last_y = (int64_t)(in_h - 1) << 20;
	for (long top = 0; top < h; top += N)
		for (long left = 0; left < w; left += N) {
			const int32_t *a = corners + 2 * (top / N * columns + left / N), *b = a + 2 * columns;
			const long n = clamp(w - left, 0, N);
			const int plain = plain_under(in, in_w, in_h, a, b);
			for (int64_t row = 0; row < N && top + row < h; row++) {
				int64_t x = a[0] * (N - row) + b[0] * row, y = a[1] * (N - row) + b[1] * row;
				const int64_t dx = a[2] * (N - row) + b[2] * row - x, dy = a[3] * (N - row) + b[3] * row - y;
				uint8_t *to = out + (top + row) * stride + left;
				if (plain >= 0) {
					memset(to, plain, n);
					continue;
				}
				x *= N, y *= N;
				if (x >= 0 && y >= 0 && x < last_x && y < last_y && x + N * dx >= 0 && y + N * dy >= 0 && x + N * dx < last_x && y + N * dy < last_y) {
					for (long k = 0; k < n; k++, x += dx, y += dy) to[k] = mix(in + (y >> 20) * in_w + (x >> 20), 1, in_w, x, y);
					continue;
				}
				for (long k = 0; k < n; k++, x += dx, y += dy) {
					const int64_t cx = clamp(x, 0, last_x), cy = clamp(y, 0, last_y);
					to[k] = mix(in + (cy >> 20) * in_w + (cx >> 20), cx < last_x, cy < last_y ? in_w : 0, cx, cy);
				}
			}
		}
}
