#include "export/atlas/pyramid.h"

#include <stdatomic.h>

#include "export/atlas/bands.h"
#include "export/framing.h"

#define THUMBNAIL_SIZE ((Size){320, 240})

enum {
    TILE_SIDE = 1024,
    SHRINK_STEP = 4,
    MOST_UNTILED_SIDE = 2048,
    MOST_BAND_WIDTH = 8192,  /* wider bands would take too much of a phone's memory */
    LEAST_SHRUNK_SIDE = 400, /* less would show little more than the thumbnail does */
};

typedef struct {
    const LevelView *views;
    const char *folder;
    const PictureWriter *writer;
    atomic_bool has_failed;
    GError **error;
} Drawing;

typedef struct {
    Drawing *drawing;
    const LevelView *whole;
    int shrink, columns;
    Size size;
} TileJob;

/* Takes the error, if there is one. Only the first is kept. */
static void note_error(Drawing *drawing, GError *error)
{
    if (error && !atomic_exchange(&drawing->has_failed, true))
        g_propagate_error(drawing->error, error);
    else
        g_clear_error(&error);
}

/* Returns the size of the file. */
static int64_t draw_file(Drawing *drawing, const View *view, const char *name, PngObserver observer)
{
    if (drawing->has_failed)
        return 0;
    const PictureWriter *writer = drawing->writer;
    g_autofree char *path = g_build_filename(drawing->folder, name, NULL);
    GError *error = NULL;
    g_autoptr(Output) output =
        png_renderer_draw_observed(writer->renderer, writer->scene, view, path, observer, &error);
    int64_t bytes = output ? output_size(output) : 0;
    if (output)
        writer->put_in_place(writer->context, &output, path, &error);
    note_error(drawing, error);
    return bytes;
}

static int divide_up(int count, int divisor)
{
    return (count + divisor - 1) / divisor;
}

static void draw_tile(void *context, int index, G_GNUC_UNUSED int worker)
{
    const TileJob *job = context;
    int column = index % job->columns;
    int row = index / job->columns;
    Transform cut =
        transform_onto(-column * TILE_SIDE, -row * TILE_SIDE, 1.0 / job->shrink, 1.0 / job->shrink);
    View tile = job->whole->view;
    tile.transform = transform_compose(&cut, &tile.transform);
    tile.size = (Size){MIN(TILE_SIDE, job->size.width - column * TILE_SIDE),
                       MIN(TILE_SIDE, job->size.height - row * TILE_SIDE)};
    if (job->shrink > 1)
        tile.sampling = (Sampling){0};
    g_autofree char *name = atlas_tile_path(job->whole->level, job->shrink, column, row);
    draw_file(job->drawing, &tile, name, (PngObserver){0});
}

static void draw_tiles(Drawing *drawing, const LevelView *whole, int shrink)
{
    if (drawing->has_failed) /* the picture may be of any size */
        return;
    Size size = {divide_up(whole->view.size.width, shrink),
                 divide_up(whole->view.size.height, shrink)};
    TileJob job = {drawing, whole, shrink, divide_up(size.width, TILE_SIDE), size};
    workers_run(drawing->writer->workers, job.columns * divide_up(size.height, TILE_SIDE),
                draw_tile, &job);
    g_array_append_vals(whole->level->tilings, &(Tiling){shrink, {TILE_SIDE, TILE_SIDE}}, 1);
}

static void draw_with_bands(Drawing *drawing, const LevelView *whole)
{
    AtlasLevel *level = whole->level;
    Bands bands = {level, drawing->folder, drawing->writer};
    level->bytes =
        draw_file(drawing, &whole->view, level->picture, (PngObserver){bands_add, &bands});
    g_array_append_vals(level->tilings, &(Tiling){1, {level->size.width, bands.height}}, 1);
    note_error(drawing, bands_finish(&bands));
}

static void draw_level(Drawing *drawing, const LevelView *whole)
{
    AtlasLevel *level = whole->level;
    level->size = whole->view.size;
    int tiled_side = level->parts->len > 0 ? 0 : MAX(level->size.width, level->size.height);
    if (tiled_side > MOST_UNTILED_SIDE && level->size.width <= MOST_BAND_WIDTH) {
        draw_with_bands(drawing, whole);
    } else {
        level->bytes = draw_file(drawing, &whole->view, level->picture, (PngObserver){0});
        if (tiled_side > MOST_UNTILED_SIDE)
            draw_tiles(drawing, whole, 1);
    }
    for (int shrink = SHRINK_STEP; tiled_side / shrink > LEAST_SHRUNK_SIDE; shrink *= SHRINK_STEP)
        draw_tiles(drawing, whole, shrink);

    View small = framing_shrunk(whole->view, THUMBNAIL_SIZE);
    small.sampling = (Sampling){0};
    level->thumbnail_width = small.size.width;
    draw_file(drawing, &small, level->thumbnail, (PngObserver){0});
}

static void draw_later_level(void *context, int index, G_GNUC_UNUSED int worker)
{
    Drawing *drawing = context;
    draw_level(drawing, &drawing->views[index + 1]);
}

bool pyramid_draw(const GArray *views, const char *folder, const PictureWriter *writer,
                  GError **error)
{
    Drawing drawing = {&g_array_index(views, LevelView, 0), folder, writer, .error = error};
    draw_level(&drawing, &drawing.views[0]);
    workers_run(writer->workers, (int)views->len - 1, draw_later_level, &drawing);
    return !drawing.has_failed;
}
