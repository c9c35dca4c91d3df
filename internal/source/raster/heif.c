#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <libheif/heif.h>

#include "codec.h"

// libheif brings four video codecs with it, so it is loaded for the first such file and not at every start.
#define heif(name) ((__typeof__(heif_##name) *)dlsym(library, "heif_" #name))

static int failed(decoding *out, struct heif_error error) {
	if (error.code != heif_error_Ok) snprintf(out->error, sizeof out->error, "%s", error.message);
	return error.code != heif_error_Ok;
}

// The picture comes turned and cropped as the file says.
static void draw(void *library, struct heif_image_handle *handle, unsigned char *pixels, decoding *out) {
	struct heif_image *image;
	if (failed(out, heif(decode_image)(handle, &image, heif_colorspace_RGB, heif_chroma_interleaved_RGBA, NULL))) return;
	int stride, w = heif(image_get_width)(image, heif_channel_interleaved), h = heif(image_get_height)(image, heif_channel_interleaved);
	const uint8_t *rows = heif(image_get_plane_readonly)(image, heif_channel_interleaved, &stride);
	if (rows && w > 0 && h > 0 && (size_t)w * h <= (size_t)out->width * out->height) {
		for (size_t y = 0; y < h; y++) memcpy(pixels + 4 * y * w, rows + y * stride, 4 * (size_t)w);
		out->width = w;
		out->height = h;
	} else {
		snprintf(out->error, sizeof out->error, "it is not of the size that it states");
	}
	heif(image_release)(image);
}

static void decode(void *library, struct heif_context *file, int page, unsigned char *pixels, decoding *out) {
	out->pages = heif(context_get_number_of_top_level_images)(file);
	heif_item_id *ids = calloc(out->pages + page + 1, sizeof *ids);
	if (!ids) return;
	heif(context_get_list_of_top_level_image_IDs)(file, ids, out->pages);
	struct heif_image_handle *handle;
	if (!failed(out, heif(context_get_image_handle)(file, ids[page], &handle))) {
		out->width = heif(image_handle_get_width)(handle);
		out->height = heif(image_handle_get_height)(handle);
		if (pixels) draw(library, handle, pixels, out);
		heif(image_handle_release)(handle);
	}
	free(ids);
}

decoding crossfoot_heif(const unsigned char *data, size_t size, int page, unsigned char *pixels) {
	decoding out = {.channels = 4};
	void *library = dlopen("libheif.so.1", RTLD_NOW);
	if (!library) return (decoding){.error = "libheif is not installed"};
	struct heif_context *file = heif(context_alloc)();
	if (!failed(&out, heif(context_read_from_memory_without_copy)(file, data, size, NULL))) decode(library, file, page, pixels, &out);
	heif(context_free)(file);
	return out;
}
