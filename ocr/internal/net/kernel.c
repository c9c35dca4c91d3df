// Inputs have 7 bits and weights 8, so no sum is ever cut off or rounded, and every path gives
// the same bits. The one step in floating point is a single product.
#pragma GCC optimize("O3", "fp-contract=off")

#include <stdlib.h>
#include <string.h>

#include "kernel.h"

// A tile is WINDOWS windows by up to MOST outputs, whose sums stay in registers.
#define WINDOWS 4
#define MOST 64
#define INLINE static inline __attribute__((always_inline))

typedef int32_t tile[WINDOWS][MOST];

INLINE int32_t four(const uint8_t *at) {
	int32_t bytes;
	memcpy(&bytes, at, 4);
	return bytes;
}

// LOOP stays a loop. GCC would unroll a short one, and then fail to make vector code of it or run out of registers.
#define LOOP(i, n) _Pragma("GCC unroll 1") for (long i = 0; i < (n); i++)

INLINE void finish(crossfoot_layer l, const int32_t *restrict sums, const int32_t *restrict bias, const float *restrict scale,
	int n, const uint8_t *restrict in, uint8_t *restrict out, float *restrict scores, long at) {
	static const uint8_t nothing[MOST];
	if (!out) {
		LOOP(i, n) scores[at + i] = (float)(sums[i] + bias[i]) * scale[i];
		return;
	}
	const uint8_t *restrict own = l.adds ? in + at : nothing;
	LOOP(i, n) {
		// Twice the value is cut towards zero and halved, which rounds without a mode to set.
		int32_t value = (((int32_t)((float)(sums[i] + bias[i]) * (2 * scale[i])) + 1) >> 1) + own[i];
		value = value > 0 ? value : 0;
		out[at + i] = value < 127 ? value : 127;
	}
}

// TILES covers n outputs from `first` on, for all windows. The weights of those stay in the cache.
#define TILES(multiply, n, ...)                                                                         \
	for (; first + (n) <= l.outputs; first += (n)) {                                                    \
		for (int i = 0; i < count; i += WINDOWS) {                                                      \
			const uint8_t *windows[WINDOWS];                                                            \
			tile sums;                                                                                  \
			for (int w = 0; w < WINDOWS; w++) windows[w] = in + from[i + w < count ? i + w : i];        \
			multiply(l, weights + first * l.width * l.run, (n) / PANEL, windows, sums, ##__VA_ARGS__);  \
			for (int w = 0; w < WINDOWS && i + w < count; w++)                                          \
				finish(l, sums[w], bias + first, scale + first, (n), in, out, scores, to[i + w] + first); \
		}                                                                                               \
	}

#define PATH(name)                                                                                               \
	static void name(crossfoot_layer l, const int8_t *weights, const int32_t *bias, const float *scale, const uint8_t *in, \
		const int32_t *from, const int32_t *to, int count, uint8_t *out, float *scores, int first)

#define EACH(i, n) _Pragma("GCC unroll 4") for (int i = 0; i < (n); i++)

INLINE void multiply_plain(crossfoot_layer l, const int8_t *weights, int panels, const uint8_t **windows, tile sums) {
	for (int w = 0; w < WINDOWS; w++) {
		const int8_t *next = weights;
		int32_t parts[4 * PANEL] = {0};
		for (int x = 0; x < l.width; x++) {
			for (int k = 0; k < l.run; k += 4, next += 4 * PANEL) {
				int32_t bytes = four(windows[w] + x * l.apart + k), repeated[PANEL];
				if (!bytes) continue;
				for (int i = 0; i < PANEL; i++) repeated[i] = bytes;
				for (int i = 0; i < 4 * PANEL; i++) parts[i] += (int16_t)(((const int8_t *)repeated)[i] * next[i]);
			}
		}
		for (int i = 0; i < PANEL; i++) sums[w][i] = parts[4 * i] + parts[4 * i + 1] + parts[4 * i + 2] + parts[4 * i + 3];
	}
}

PATH(plain) { TILES(multiply_plain, PANEL) }

#if defined(__x86_64__)
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))
#define AVX512 __attribute__((target("avx512f,avx512bw,avx512vl,avx512vnni")))

// AVX2 multiplies into 16 bits, and widening each product to 32 would cost as much again. So
// products are added up in 16 bits over a stretch of inputs wherever those are too small to
// overflow, as nearly all are. The first two of each four inputs share a sum, as do the other two.
AVX2 INLINE int may_overflow(const uint8_t *in, long stretch) {
	__m256i pairs = _mm256_setzero_si256();
	EACH(i, stretch / 32) pairs = _mm256_add_epi16(pairs, _mm256_maddubs_epi16(_mm256_loadu_si256((const __m256i *)in + i), _mm256_set1_epi8(1)));
	__m128i sums = _mm_add_epi16(_mm256_castsi256_si128(pairs), _mm256_extracti128_si256(pairs, 1));
	sums = _mm_add_epi16(sums, _mm_srli_si128(sums, 8));
	sums = _mm_add_epi16(sums, _mm_srli_si128(sums, 4));
	return (_mm_extract_epi16(sums, 0) | _mm_extract_epi16(sums, 1)) > INT16_MAX / 128;
}

AVX2 INLINE void add_products(tile sums, const __m256i *weights, const uint8_t **windows, long from, long inputs, int narrow) {
	const __m256i ones = _mm256_set1_epi16(1);
	__m256i sum[WINDOWS][2] = {0};
	LOOP(step, inputs / 4) {
		__m256i part[2] = {_mm256_loadu_si256(weights + 2 * step), _mm256_loadu_si256(weights + 2 * step + 1)};
		EACH(w, WINDOWS) {
			__m256i bytes = _mm256_set1_epi32(four(windows[w] + from + 4 * step));
			EACH(p, 2) {
				__m256i pairs = _mm256_maddubs_epi16(bytes, part[p]);
				sum[w][p] = narrow ? _mm256_add_epi16(sum[w][p], pairs) : _mm256_add_epi32(sum[w][p], _mm256_madd_epi16(pairs, ones));
				// Left alone, GCC copies each sum to another register and back.
				__asm__("" : "+x"(sum[w][p]));
			}
		}
	}
	EACH(w, WINDOWS) EACH(p, 2) {
		__m256i *total = (__m256i *)sums[w] + p;
		_mm256_storeu_si256(total, _mm256_add_epi32(_mm256_loadu_si256(total), narrow ? _mm256_madd_epi16(sum[w][p], ones) : sum[w][p]));
	}
	// There are no registers left for the totals.
	__asm__("" : "+m"(*(tile *)sums));
}

// large tells of each stretch of in whether it may overflow. It is null where windows are not whole stretches.
AVX2 INLINE void multiply_avx2(crossfoot_layer l, const int8_t *weights, int panels, const uint8_t **windows, tile sums,
	const uint8_t *in, const uint8_t *large, long stretch) {
	const __m256i *next = (const __m256i *)weights;
	const long inputs = large ? stretch : l.run;
	const uint8_t *flags[WINDOWS];
	EACH(w, WINDOWS) memset(sums[w], 0, PANEL * sizeof **sums), flags[w] = large ? large + (size_t)(windows[w] - in) / stretch : NULL;
	for (size_t x = 0; x < l.width * l.apart; x += l.apart) {
		for (size_t k = x; k < x + l.run; k += inputs, next += inputs / 2) {
			int risky = !large;
			if (large) EACH(w, WINDOWS) risky |= flags[w][k / stretch];
			if (risky)
				add_products(sums, next, windows, k, inputs, 0);
			else
				add_products(sums, next, windows, k, stretch, 1);
		}
	}
}

AVX512 INLINE void multiply_avx512(crossfoot_layer l, const int8_t *weights, int panels, const uint8_t **windows, tile sums) {
	const long panel = (long)PANEL * l.width * l.run;
	__m512i sum[WINDOWS][MOST / PANEL] = {0}, part[MOST / PANEL];
	for (long x = 0; x < l.width * l.apart; x += l.apart) {
		for (long k = x; k < x + l.run; k += 4, weights += 4 * PANEL) {
			EACH(p, panels) part[p] = _mm512_loadu_si512(weights + p * panel);
			EACH(w, WINDOWS) {
				__m512i bytes = _mm512_set1_epi32(four(windows[w] + k));
				EACH(p, panels) {
					sum[w][p] = _mm512_dpbusd_epi32(sum[w][p], bytes, part[p]);
					__asm__("" : "+v"(sum[w][p]));
				}
			}
		}
	}
	EACH(w, WINDOWS) EACH(p, panels) _mm512_storeu_si512(sums[w] + p * PANEL, sum[w][p]);
}

#define STRETCHES(stretch)                                                                                 \
	for (long i = 0; i < l.size / (stretch); i++) large[i] = may_overflow(in + i * (stretch), stretch); \
	TILES(multiply_avx2, PANEL, in, large, stretch)

AVX2 PATH(avx2) {
	uint8_t *large = l.inputs % 32 == 0 ? malloc(l.size / 32) : NULL;
	if (!large) {
		TILES(multiply_avx2, PANEL, in, NULL, 1)
	} else if (l.inputs % 64 == 0) {
		STRETCHES(64)
	} else {
		STRETCHES(32)
	}
	free(large);
}

AVX512 PATH(avx512) { TILES(multiply_avx512, 4 * PANEL) TILES(multiply_avx512, 2 * PANEL) TILES(multiply_avx512, PANEL) }

int crossfoot_can_run(int path) {
	return path == CROSSFOOT_PLAIN || (path == CROSSFOOT_AVX2 && __builtin_cpu_supports("avx2")) ||
		(path == CROSSFOOT_AVX512 && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vnni"));
}

#elif defined(__aarch64__)
#include <arm_neon.h>

// Two products fit 16 bits, so each step takes eight inputs where a run has that many.
INLINE void multiply_neon(crossfoot_layer l, const int8_t *weights, int panels, const uint8_t **windows, tile sums) {
	for (int half = 0; half < 2; half++) {
		const int8_t *next = weights + half * 2 * PANEL;
		int32x4_t sum[WINDOWS][4] = {0};
		for (long x = 0; x < l.width * l.apart; x += l.apart) {
			for (long k = x; k < x + l.run; k += 8) {
				int both = k + 8 <= x + l.run;
				EACH(w, WINDOWS) {
					int8x8_t first = vreinterpret_s8_s32(vdup_n_s32(four(windows[w] + k)));
					int8x8_t second = vreinterpret_s8_s32(vdup_n_s32(both ? four(windows[w] + k + 4) : 0));
					EACH(p, 4) sum[w][p] = vpadalq_s16(sum[w][p], vmlal_s8(vmull_s8(first, vld1_s8(next + 8 * p)), second, vld1_s8(next + both * 4 * PANEL + 8 * p)));
				}
				next += (1 + both) * 4 * PANEL;
			}
		}
		EACH(w, WINDOWS) EACH(p, 2) vst1q_s32(sums[w] + 8 * half + 4 * p, vpaddq_s32(sum[w][2 * p], sum[w][2 * p + 1]));
	}
}

PATH(neon) { TILES(multiply_neon, PANEL) }

int crossfoot_can_run(int path) { return path == CROSSFOOT_PLAIN || path == CROSSFOOT_NEON; }

#else
int crossfoot_can_run(int path) { return path == CROSSFOOT_PLAIN; }
#endif

void crossfoot_convolve(int path, crossfoot_layer layer, const int8_t *weights, const int32_t *bias, const float *scale,
	const uint8_t *in, const int32_t *from, const int32_t *to, int count, uint8_t *out, float *scores) {
	__typeof__(&plain) run = plain;
#if defined(__x86_64__)
	run = path == CROSSFOOT_AVX512 ? avx512 : path == CROSSFOOT_AVX2 ? avx2 : plain;
#elif defined(__aarch64__)
	run = path == CROSSFOOT_NEON ? neon : plain;
#endif
	run(layer, weights, bias, scale, in, from, to, count, out, scores, 0);
}
