/* A film is an animated GIF or PNG that repeats for ever. It is given whole pictures, and stores
 * only the pixels that differ from the picture before. It keeps one picture in memory, however long
 * it runs. */
#pragma once

#include "export/film/format.h"

typedef struct Film Film;

typedef enum {
    FILM_FEWEST_BYTES, /* equal pictures share a frame, and a frame is split if that saves bytes */
    FILM_FRAME_FOR_EACH, /* each picture is exactly one frame */
} FilmFraming;

/* By the path's ending; NULL if that is no film's. */
const FilmFormat *film_format_of(const char *path);

/* The path must have a film's ending. */
Film *film_create(const char *path, Size size, FilmFraming framing, GError **error);

/* Leaves whatever was at the path before. */
void film_free(Film *film);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Film, film_free)

/* Shows the picture from `time`, in milliseconds from the first, or as soon after as the format
 * allows. Only the pixels in `painted` may differ from the last picture's. */
void film_add(Film *film, Canvas picture, Rect painted, int64_t time);

/* Shows the last picture until `time`. Returns the whole file, for the caller to commit. */
Output *film_end(Film *film, int64_t time, GError **error);
