#include "player/snapshot.h"

#include "base/error.h"
#include "base/limits.h"
#include "paint/png_writer.h"

enum { STRIP_PIXELS = 1 << 20, LEAST_STRIP_ROWS = 64 };

static bool is_opaque(const Scene *scene, const View *view)
{
    Box inside = transform_box(&view->transform, scene->bounds);
    bool is_covered = inside.left <= 0 && inside.top <= 0 && inside.right >= view->size.width &&
                      inside.bottom >= view->size.height;
    return view->surround.alpha == 255 || (is_covered && view->background.alpha == 255);
}

bool snapshot_write(const Scene *scene, const View *view, const char *path,
                    const SnapshotSettings *settings, GError **error)
{
    Size size = view->size;
    if (size.width > LIMIT_PICTURE_SIDE || size.height > LIMIT_PICTURE_SIDE)
        return fail(error, "%s would be %dx%d, past the limit of %d pixels a side", path,
                    size.width, size.height, LIMIT_PICTURE_SIDE);
    g_autoptr(Output) output = output_open(path, error);
    if (!output)
        return false;
    g_autoptr(PngWriter) writer = png_writer_create(output, size, is_opaque(scene, view));
    g_autoptr(Stage) stage = stage_create((Baker){0});
    stage->averages = settings->averages;

    int rows = MIN(size.height, MAX(LEAST_STRIP_ROWS, STRIP_PIXELS / size.width));
    g_autoptr(Image) strip = image_create((Size){size.width, rows});
    for (int top = 0; top < size.height; top += rows) {
        if (settings->should_stop && settings->should_stop())
            return fail(error, "interrupted, so %s was not written", path);
        View part = *view;
        part.size.height = MIN(rows, size.height - top);
        part.transform.origin.y -= top;
        view_draw(stage, scene, &part);
        Canvas canvas = canvas_part(strip->canvas, (Rect){0, 0, size.width, part.size.height});
        cpu_painter_paint(settings->painter, &stage->frame, canvas);
        if (!png_writer_add(writer, canvas))
            break;
    }
    return output_commit(output, error);
}
