#include "export/film/queue.h"

#include <stdatomic.h>

enum { FEWEST_CANVASES = 2, MOST_CANVASES = 8, QUEUED_PIXELS = 1 << 23 };

typedef struct {
    Canvas canvas;
    int64_t time;
} TimedPicture;

struct FilmQueue {
    Film *film;
    GThread *thread; /* NULL once it has been joined */
    TimedPicture pictures[MOST_CANVASES];
    TimedPicture end; /* is queued last, and has only a time */
    GAsyncQueue *spare, *painted;
    TimedPicture *lent; /* to the owner, or NULL */
    bool has_ended;

    /* The thread's result. */
    atomic_bool is_done;
    Output *output;
    GError *error;
};

static void *compress(void *context)
{
    FilmQueue *queue = context;
    for (TimedPicture *picture; (picture = g_async_queue_pop(queue->painted)) != &queue->end;) {
        Canvas canvas = picture->canvas;
        film_add(queue->film, canvas, (Rect){0, 0, canvas.width, canvas.height}, picture->time);
        g_async_queue_push(queue->spare, picture);
    }
    queue->output = film_end(queue->film, queue->end.time, &queue->error);
    queue->is_done = true;
    return NULL;
}

FilmQueue *film_queue_create(const char *path, Size size, GError **error)
{
    Film *film = film_create(path, size, FILM_FEWEST_BYTES, error);
    if (!film)
        return NULL;
    FilmQueue *queue = g_new0(FilmQueue, 1);
    queue->film = film;
    queue->spare = g_async_queue_new();
    queue->painted = g_async_queue_new();
    int pixels = size.width * size.height;
    for (int i = 0; i < CLAMP(QUEUED_PIXELS / pixels, FEWEST_CANVASES, MOST_CANVASES); i++) {
        queue->pictures[i].canvas =
            (Canvas){g_new(Pixel, (size_t)pixels), size.width, size.height, size.width};
        g_async_queue_push(queue->spare, &queue->pictures[i]);
    }
    queue->thread = g_thread_new("film", compress, queue);
    return queue;
}

void film_queue_free(FilmQueue *queue)
{
    if (!queue->has_ended)
        film_queue_end(queue, 0);
    g_clear_pointer(&queue->thread, g_thread_join);
    for (int i = 0; i < MOST_CANVASES; i++)
        g_free(queue->pictures[i].canvas.pixels);
    g_async_queue_unref(queue->spare);
    g_async_queue_unref(queue->painted);
    film_free(queue->film);
    output_free(queue->output);
    g_clear_error(&queue->error);
    g_free(queue);
}

bool film_queue_has_room(FilmQueue *queue)
{
    return g_async_queue_length(queue->spare) > 0;
}

Canvas film_queue_canvas(FilmQueue *queue)
{
    g_assert(!queue->lent && !queue->has_ended);
    queue->lent = g_async_queue_pop(queue->spare);
    return queue->lent->canvas;
}

void film_queue_add(FilmQueue *queue, int64_t time)
{
    queue->lent->time = time;
    g_async_queue_push(queue->painted, g_steal_pointer(&queue->lent));
}

void film_queue_end(FilmQueue *queue, int64_t time)
{
    g_assert(!queue->has_ended);
    queue->has_ended = true;
    queue->end.time = time;
    g_async_queue_push(queue->painted, &queue->end);
}

bool film_queue_is_done(const FilmQueue *queue)
{
    return queue->is_done;
}

Output *film_queue_finish(FilmQueue *queue, GError **error)
{
    g_assert(queue->has_ended);
    g_clear_pointer(&queue->thread, g_thread_join);
    if (queue->error)
        g_propagate_error(error, g_steal_pointer(&queue->error));
    return g_steal_pointer(&queue->output);
}
