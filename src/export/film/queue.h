/* A film that is compressed on a thread of its own, while its owner paints the next pictures. A few
 * canvases go round between the two, so memory stays the same however far the thread falls behind.
 */
#pragma once

#include "export/film/film.h"

typedef struct FilmQueue FilmQueue;

/* As film_create. It must be given at least one picture. */
FilmQueue *film_queue_create(const char *path, Size size, GError **error);

/* Waits for the thread, and leaves whatever was at the path before. */
void film_queue_free(FilmQueue *queue);

/* Whether film_queue_canvas would return at once. */
bool film_queue_has_room(FilmQueue *queue);

/* Where to paint the next picture. It waits for a canvas to be free. */
Canvas film_queue_canvas(FilmQueue *queue);

/* Hands that canvas to the thread; see film_add. */
void film_queue_add(FilmQueue *queue, int64_t time);

/* Says that no more pictures will come, and does not wait. */
void film_queue_end(FilmQueue *queue, int64_t time);

/* After the end, the first says whether the second would return at once. The second gives the whole
 * file, for the caller to commit. */
bool film_queue_is_done(const FilmQueue *queue);
Output *film_queue_finish(FilmQueue *queue, GError **error);
