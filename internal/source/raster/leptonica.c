#include <leptonica/allheaders.h>

#include "codec.h"

decoding crossfoot_leptonica(const unsigned char *data, size_t size, unsigned char *pixels) {
	decoding out = {.channels = 4};
	setMsgSeverity(L_SEVERITY_NONE);
	if (pixReadHeaderMem(data, size, NULL, &out.width, &out.height, NULL, NULL, NULL)) return (decoding){.error = "its header is broken"};
	if (!pixels) return out;
	PIX *stored = pixReadMem(data, size), *pix = stored ? pixConvertTo32(stored) : NULL;
	if (pix && pixGetWidth(pix) == out.width && pixGetHeight(pix) == out.height) {
		const l_uint32 *rgba = pixGetData(pix);
		int opaque = pixGetSpp(pix) < 4 ? 255 : 0;
		for (size_t i = 0; i < (size_t)out.width * out.height; i++) {
			for (int c = 0; c < 4; c++) *pixels++ = (rgba[i] | opaque) >> (24 - 8 * c);
		}
		out.dpi_x = pixGetXRes(stored);
		out.dpi_y = pixGetYRes(stored);
	} else {
		out = (decoding){.error = "it is damaged"};
	}
	pixDestroy(&pix);
	pixDestroy(&stored);
	return out;
}
