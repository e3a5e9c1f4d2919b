/* Reads an animated GIF or PNG as a browser would show it. */
#pragma once

#include "support/test.h"

typedef struct {
    Image *picture; /* the whole film, while the frame shows */
    Rect area;      /* that the frame itself stores */
    int milliseconds;
} ShownFrame;

/* An array of ShownFrame. The file's ending says what it is. */
GArray *read_film(const char *path);

static inline const ShownFrame *frame_of(const GArray *film, guint index)
{
    assert_true(index < film->len);
    return &g_array_index(film, ShownFrame, index);
}

/* The picture that shows at that time. */
const Image *film_picture_at(const GArray *film, int milliseconds);
int film_length(const GArray *film);

/* Each frame as its letters and its milliseconds: "rg 100, gg 50". */
void assert_film(const char *path, int side, const char *frames);

void assert_same_pixels(const Image *found, const Image *wanted);
