#include <stdint.h>

// CROSSFOOT_CELL is the side of a warp's cells, and CROSSFOOT_ONE a pixel in its coordinates.
enum { CROSSFOOT_CELL = 32, CROSSFOOT_ONE = 1024 };

void crossfoot_extreme(uint8_t *out, const uint8_t *in, uint8_t *scratch, long w, long h, long across, long down, uint8_t flip);
void crossfoot_mean_of_rows(uint8_t *out, const uint8_t *in, uint16_t *sums, long w, long rows, long by);
void crossfoot_tiles(uint8_t *least, uint8_t *most, uint8_t *mean, const uint8_t *in, uint16_t *scratch, long stride, long w, long h, long by);
void crossfoot_below(uint8_t *out, const uint8_t *in, const uint8_t *limits, uint8_t *scratch, long w, long h, long tiles_w, long tiles_h, long by);
void crossfoot_darkness(uint8_t *ground, const uint8_t *grey, const uint8_t *floors, uint8_t *scratch, long w, long h, long tiles_w, long tiles_h, long by, uint8_t most_grain);
void crossfoot_lower(uint8_t *pixels, long n, uint8_t by);
void crossfoot_ink(uint8_t *darkest, const uint8_t *dark, long n, uint8_t least);
void crossfoot_cores(uint8_t *peak, const uint8_t *even, const uint8_t *dark, long n, uint8_t least);
void crossfoot_specks(uint8_t *out, const uint8_t *in, long w, long h, uint8_t clearly);
void crossfoot_enlarge(uint8_t *out, long w, long h, const uint8_t *in, long in_w, long in_h, const int32_t *across, const int32_t *down, int16_t *scratch);
void crossfoot_warp(uint8_t *out, long stride, long w, long h, const uint8_t *in, long in_w, long in_h, const int32_t *corners);
