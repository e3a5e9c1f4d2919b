/* A file format for films. film.c works out what each frame changes, and a format's writer stores
 * that. A failure to write is kept by the output. */
#pragma once

#include "base/output.h"
#include "base/quad.h"

/* A picture that stays still for longer is cut short to this, which both formats can hold. */
enum { FILM_LONGEST_FRAME_MS = 600000 };

typedef struct {
    Rect area;              /* the part of the film that it covers, which is never empty */
    Canvas pixels;          /* of that area */
    const uint8_t *changed; /* a flag for each of those pixels, in rows of the same stride */
    int milliseconds;
    bool is_wiped; /* its area turns clear before the next frame is drawn */
} FilmFrame;

typedef struct {
    const char *extension;
    OutputType type;
    int shortest_frame_ms; /* browsers slow down any frame that is shorter */
    int time_step_ms;      /* each frame lasts a multiple of this */

    /* A frame cannot make a pixel clear, so the frame before it must be wiped. In such a format a
     * pixel is either solid or clear; see film_pixel_is_solid. */
    bool needs_wiping;

    void *(*writer_create)(Output *output, Size size);
    void (*writer_add)(void *writer, const FilmFrame *frame);
    void (*writer_close)(void *writer); /* ends the file, and frees the writer */
} FilmFormat;

extern const FilmFormat FILM_GIF, FILM_APNG;

static inline bool film_pixel_is_solid(Pixel pixel)
{
    return pixel >> 24 >= 128;
}
