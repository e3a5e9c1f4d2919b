#include "export/atlas/pyramid.h"

#include <stdatomic.h>

#include "export/framing.h"

#define THUMBNAIL_SIZE ((Size){320, 240})

/* A picture up to WHOLE_SIDE needs no tiles at full size. One that is shrunk to LEAST_SIDE or less
 * would show little more than the thumbnail. */
enum { SHRINK_STEP = 4, WHOLE_SIDE = 4096, LEAST_SIDE = 400 };

typedef struct {
    View view;
    char *path;
} PlannedPicture;

typedef struct {
    const GArray *pictures;
    const char *folder;
    const PictureWriter *writer;
    atomic_bool has_failed;
    GError **error;
} Drawing;

static void picture_clear(void *picture)
{
    g_free(((PlannedPicture *)picture)->path);
}

GArray *pyramid_pictures_create(void)
{
    GArray *pictures = g_array_new(FALSE, FALSE, sizeof(PlannedPicture));
    g_array_set_clear_func(pictures, picture_clear);
    return pictures;
}

/* Takes the path. */
static void plan(GArray *pictures, View view, char *path)
{
    g_array_append_vals(pictures, &(PlannedPicture){view, path}, 1);
}

static void plan_tiles(AtlasLevel *level, View view, int shrink, GArray *pictures)
{
    Size whole = {(view.size.width + shrink - 1) / shrink,
                  (view.size.height + shrink - 1) / shrink};
    if (shrink > 1)
        view.sampling = (Sampling){0};
    for (int top = 0; top < whole.height; top += PYRAMID_TILE_SIDE) {
        for (int left = 0; left < whole.width; left += PYRAMID_TILE_SIDE) {
            Transform cut = transform_onto(-left, -top, 1.0 / shrink, 1.0 / shrink);
            View tile = view;
            tile.transform = transform_compose(&cut, &view.transform);
            tile.size = (Size){MIN(PYRAMID_TILE_SIDE, whole.width - left),
                               MIN(PYRAMID_TILE_SIDE, whole.height - top)};
            plan(pictures, tile,
                 g_strdup_printf("%s/%d-%d-%d.png", level->tiles, shrink, left / PYRAMID_TILE_SIDE,
                                 top / PYRAMID_TILE_SIDE));
        }
    }
    g_array_append_val(level->shrinks, shrink);
}

void pyramid_plan(AtlasLevel *level, const View *view, GArray *pictures)
{
    level->size = view->size;
    View small = framing_shrunk(*view, THUMBNAIL_SIZE);
    small.sampling = (Sampling){0};
    level->thumbnail_width = small.size.width;
    plan(pictures, small, g_strdup(level->thumbnail));
    if (level->is_part)
        plan(pictures, *view, g_strdup(level->picture));
    if (level->parts->len > 0)
        return;
    int side = MAX(view->size.width, view->size.height);
    if (side > WHOLE_SIDE)
        plan_tiles(level, *view, 1, pictures);
    for (int shrink = SHRINK_STEP; side / shrink > LEAST_SIDE; shrink *= SHRINK_STEP)
        plan_tiles(level, *view, shrink, pictures);
}

static void draw_picture(void *context, int index, G_GNUC_UNUSED int worker)
{
    Drawing *drawing = context;
    if (drawing->has_failed)
        return;
    const PlannedPicture *picture = &g_array_index(drawing->pictures, PlannedPicture, index);
    g_autofree char *path = g_build_filename(drawing->folder, picture->path, NULL);
    g_autoptr(GError) error = NULL;
    if (!drawing->writer->write(drawing->writer->context, &picture->view, path, &error) &&
        !atomic_exchange(&drawing->has_failed, true))
        g_propagate_error(drawing->error, g_steal_pointer(&error));
}

bool pyramid_draw(const GArray *pictures, const char *folder, const PictureWriter *writer,
                  GError **error)
{
    Drawing drawing = {pictures, folder, writer, .error = error};
    workers_run(writer->workers, (int)pictures->len, draw_picture, &drawing);
    return !drawing.has_failed;
}
