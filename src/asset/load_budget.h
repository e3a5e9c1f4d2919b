/* What one level takes in all. Files that are each within their limits can still multiply, as when
 * a world names one map a million times or a map names a hundred huge images. */
#pragma once

#include "asset/image_decode.h"

typedef struct {
    int64_t bytes;  /* of the level written out in full, with each part as often as it is used */
    int64_t pixels; /* of its images, each once */
} LoadBudget;

/* The least that an element is charged, so that a whole level is held to LIMIT_ELEMENTS too. */
enum { LOAD_BUDGET_ELEMENT_BYTES = 64 };

/* Each adds to its total, and fails once that is past its limit. */
bool load_budget_take_bytes(LoadBudget *taken, int64_t bytes, GError **error);
bool load_budget_take_pixels(LoadBudget *taken, int64_t pixels, GError **error);

/* The size that an image file declares, or 0 if it would be refused before being decoded. */
int64_t load_budget_pixels_of(GBytes *content, const char *path, ImageOptions options);
