#include "export/film/film.h"

#include <string.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/path.h"

/* The latest picture is held back, since the next one says how long it lasts and whether it must be
 * wiped. */
struct Film {
    const FilmFormat *format;
    FilmFraming framing;
    Output *output;
    void *writer;

    Canvas held;
    uint8_t *changed; /* for each pixel of `held`, whether its frame must draw it */
    Rect area;        /* holds all that are flagged; empty before the first picture */
    int64_t start;    /* of the held picture */
};

/* Stands for the area of a frame that changes nothing. */
static const Rect ONE_PIXEL = {0, 0, 1, 1};

const FilmFormat *film_format_of(const char *path)
{
    if (path_has_extension(path, FILM_GIF.extension))
        return &FILM_GIF;
    return path_has_extension(path, FILM_APNG.extension) ? &FILM_APNG : NULL;
}

static int64_t pixels_in(Rect rect)
{
    return (int64_t)rect.width * rect.height;
}

Film *film_create(const char *path, Size size, FilmFraming framing, GError **error)
{
    const FilmFormat *format = film_format_of(path);
    g_assert(format);
    int64_t count = pixels_in((Rect){0, 0, size.width, size.height});
    if (MAX(size.width, size.height) > LIMIT_IMAGE_SIDE || count > LIMIT_FILM_PIXELS) {
        fail_past_limit(error,
                        "%s would be %dx%d, past a film's limit of %d pixels a side and %d million "
                        "in all; give a smaller --size",
                        path, size.width, size.height, LIMIT_IMAGE_SIDE,
                        LIMIT_FILM_PIXELS / 1000000);
        return NULL;
    }
    Output *output = output_open(path, format->type, error);
    if (!output)
        return NULL;
    Film *film = g_new(Film, 1);
    *film = (Film){format,
                   framing,
                   output,
                   format->writer_create(output, size),
                   {g_new0(Pixel, (size_t)count), size.width, size.height, size.width},
                   g_malloc0((size_t)count)};
    return film;
}

void film_free(Film *film)
{
    if (!film)
        return;
    if (film->writer)
        film->format->writer_close(film->writer);
    output_free(film->output);
    g_free(film->held.pixels);
    g_free(film->changed);
    g_free(film);
}

/* Times are rounded, not durations, so that the errors do not add up. */
static int64_t round_time(const Film *film, int64_t time)
{
    int step = film->format->time_step_ms;
    return (time + step / 2) / step * step;
}

static void write_held(Film *film, int64_t end, bool is_wiped)
{
    Rect area = film->area;
    uint8_t *changed = film->changed + area.y * film->held.stride + area.x;
    end = MAX(round_time(film, end), film->start + film->format->shortest_frame_ms);
    FilmFrame frame = {area, canvas_part(film->held, area), changed,
                       (int)MIN(end - film->start, FILM_LONGEST_FRAME_MS), is_wiped};
    film->format->writer_add(film->writer, &frame);
    for (int y = 0; y < area.height; y++)
        memset(changed + y * film->held.stride, 0, (size_t)area.width);
    film->start = end;
}

/* What is wiped must be stored again. So where a small part of a large frame is to turn clear, the
 * frame ends early, and an empty one over just that part is wiped instead. */
static void write_held_and_wipe(Film *film, int64_t end, Rect cleared)
{
    int shortest = film->format->shortest_frame_ms;
    Rect both = rect_union(film->area, cleared);
    if (film->framing == FILM_FEWEST_BYTES && pixels_in(both) > 2 * pixels_in(cleared) &&
        round_time(film, end) - film->start >= 2L * shortest) {
        write_held(film, film->start + shortest, false);
        both = cleared;
    }
    film->area = both;
    write_held(film, end, true);
    for (int y = both.y; y < both.y + both.height; y++)
        memset(film->changed + y * film->held.stride + both.x, 1, (size_t)both.width);
}

/* The bounds of the pixels in `part` of one row that differ. */
static Rect differing_part(const Pixel *old, const Pixel *new, Rect part)
{
    enum { STEP = 16 };
    int left = part.x;
    int right = part.x + part.width;
    if (memcmp(old + left, new + left, (size_t)part.width * sizeof *old) == 0)
        return (Rect){0};
    while (left + STEP < right && memcmp(old + left, new + left, STEP * sizeof *old) == 0)
        left += STEP;
    while (left + STEP < right &&
           memcmp(old + right - STEP, new + right - STEP, STEP * sizeof *old) == 0)
        right -= STEP;
    while (old[left] == new[left])
        left++;
    while (old[right - 1] == new[right - 1])
        right--;
    return (Rect){left, part.y, right - left, 1};
}

static bool turns_clear(Pixel old, Pixel new)
{
    return film_pixel_is_solid(old) && !film_pixel_is_solid(new);
}

/* The same for the pixels that turn clear. */
static Rect cleared_part(const Pixel *old, const Pixel *new, Rect part)
{
    int left = part.x;
    int right = part.x + part.width;
    while (left < right && !turns_clear(old[left], new[left]))
        left++;
    while (left < right && !turns_clear(old[right - 1], new[right - 1]))
        right--;
    return (Rect){left, part.y, right - left, 1};
}

static void hold(Film *film, Canvas picture, Rect differing)
{
    for (int y = differing.y; y < differing.y + differing.height; y++) {
        Pixel *old = film->held.pixels + y * film->held.stride;
        const Pixel *new = picture.pixels + y *picture.stride;
        uint8_t *changed = film->changed + y * film->held.stride;
        Rect part = differing_part(old, new, (Rect){differing.x, y, differing.width, 1});
        for (int x = part.x; x < part.x + part.width; x++) {
            changed[x] |= old[x] != new[x];
            old[x] = new[x];
        }
    }
}

void film_add(Film *film, Canvas picture, Rect painted, int64_t time)
{
    g_assert(picture.width == film->held.width && picture.height == film->held.height);
    if (rect_is_empty(film->area)) {
        film->area = (Rect){0, 0, picture.width, picture.height};
        hold(film, picture, film->area);
        return;
    }
    Rect differing = {0};
    Rect cleared = {0};
    for (int y = painted.y; y < painted.y + painted.height; y++) {
        const Pixel *old = film->held.pixels + y * film->held.stride;
        const Pixel *new = picture.pixels + y *picture.stride;
        Rect part = differing_part(old, new, (Rect){painted.x, y, painted.width, 1});
        differing = rect_union(differing, part);
        if (film->format->needs_wiping)
            cleared = rect_union(cleared, cleared_part(old, new, part));
    }
    if (rect_is_empty(differing) && film->framing == FILM_FEWEST_BYTES)
        return;
    if (rect_is_empty(cleared)) {
        write_held(film, time, false);
        film->area = rect_is_empty(differing) ? ONE_PIXEL : differing;
    } else {
        write_held_and_wipe(film, time, cleared);
        film->area = rect_union(film->area, differing);
    }
    hold(film, picture, differing);
}

Output *film_end(Film *film, int64_t time, GError **error)
{
    g_assert(!rect_is_empty(film->area));
    write_held(film, time, false);
    g_clear_pointer(&film->writer, film->format->writer_close);
    return output_close(film->output, error) ? g_steal_pointer(&film->output) : NULL;
}
