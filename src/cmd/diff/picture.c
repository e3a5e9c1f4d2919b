#include "cmd/diff/picture.h"

#include <string.h>

#include "asset/drawing.h"
#include "base/error.h"
#include "cmd/diff/outlines.h"
#include "load/load.h"
#include "load/protect.h"
#include "paint/cpu_painter.h"
#include "paint/png_writer.h"

enum { SMALLEST_PANEL = 400, LARGEST_PANEL = 4096, MOST_ZOOM = 8, NARROWEST_PANEL = 80 };
enum { GAP = 12, HEADING = 32, STRIP_ROWS = 128 };

static const Colour PAPER = {32, 34, 40, 255};
static const Colour BACKDROP = {64, 66, 74, 255};

static bool is_level(const Version *version)
{
    return version->meaning && version->meaning->traits & ITEM_LEVEL;
}

bool picture_is_possible(const Version *before, const Version *after)
{
    return is_level(before) || is_level(after);
}

/* Both panels show the same part of the plane, so that what stayed lines up. */
static View frame_both(const Scene *first, const Scene *second)
{
    Box both = box_union((first ? first : second)->bounds, (second ? second : first)->bounds);
    Vec size = {both.right - both.left, both.bottom - both.top};
    double side = greater(greater(size.x, size.y), 1);
    double scale = side > LARGEST_PANEL ? LARGEST_PANEL / side
                                        : lesser(ceil(SMALLEST_PANEL / side), MOST_ZOOM);
    return (View){
        .size = {MAX(ceil_to_int(size.x * scale), NARROWEST_PANEL),
                 MAX(ceil_to_int(size.y * scale), 1)},
        .transform = transform_onto(-both.left * scale, -both.top * scale, scale, scale),
        .surround = BACKDROP,
        .shows_shapes = true,
    };
}

static bool paint_scene(Canvas panel, const Scene *scene, View *view, GError **error)
{
    view->background = scene->background;
    if (!scene->is_bare_map)
        view_add_parallax(view, scene);
    g_autoptr(Stage) stage = stage_create((Baker){0});
    g_autoptr(CpuPainter) painter = cpu_painter_create(0);
    for (int top = 0; top < panel.height; top += STRIP_ROWS) {
        View strip = *view;
        strip.size.height = MIN(STRIP_ROWS, panel.height - top);
        strip.transform.origin.y -= top;
        view_draw(stage, scene, &strip);
        if (!stage_is_within_limits(stage, error))
            return false;
        cpu_painter_paint(painter, &stage->frame,
                          canvas_part(panel, (Rect){0, top, panel.width, strip.size.height}));
    }
    return true;
}

static bool draw_panel(Image *sheet, const GArray *changes, const Scene *scene, View view,
                       bool is_after, GError **error)
{
    Rect panel = {is_after ? view.size.width + 2 * GAP : GAP, HEADING, view.size.width,
                  view.size.height};
    if (scene && !paint_scene(canvas_part(sheet->canvas, panel), scene, &view, error))
        return false;

    cairo_t *cairo = drawing_begin(sheet);
    g_autoptr(TextBlock) heading =
        text_block_create(is_after ? "After" : "Before", &(TextStyle){.size = 16, .bold = true});
    cairo_translate(cairo, panel.x, (HEADING - 18) / 2.0);
    cairo_set_source_rgb(cairo, 1, 1, 1);
    text_block_draw(heading, cairo);
    cairo_identity_matrix(cairo);
    cairo_translate(cairo, panel.x, panel.y);
    cairo_rectangle(cairo, -GAP / 2.0, -GAP / 2.0, panel.width + GAP, panel.height + GAP);
    cairo_clip(cairo);
    if (scene)
        outlines_draw(cairo, changes, scene, &view, is_after);
    cairo_destroy(cairo);
    return true;
}

static bool save(Canvas sheet, const char *path, GError **error)
{
    g_autoptr(Output) output = output_open(path, error);
    if (!output)
        return false;
    int strips = (sheet.height + STRIP_ROWS - 1) / STRIP_ROWS;
    g_autoptr(PngWriter) writer =
        png_writer_create(output, (Size){sheet.width, sheet.height}, strips);
    PngEncoder *encoder = png_encoder_create();
    for (int strip = 0; strip < strips; strip++) {
        int top = strip * STRIP_ROWS;
        Canvas rows =
            png_encoder_canvas(encoder, (Size){sheet.width, MIN(STRIP_ROWS, sheet.height - top)});
        for (int y = 0; y < rows.height; y++)
            memcpy(rows.pixels + y * rows.stride, sheet.pixels + (top + y) * sheet.stride,
                   (size_t)sheet.width * sizeof(Pixel));
        png_writer_add(writer, strip, encoder);
    }
    png_encoder_free(encoder);
    return output_commit(output, error);
}

/* `*load` stays NULL for a version that is no level, whose panel is left blank. */
static bool open_version(const Version *version, const char *path, Load **load, GError **error)
{
    if (is_level(version))
        *load = load_level(version->assets, version->path);
    if (*load && !(*load)->scene) {
        const Fault *cause = faults_first_error((*load)->faults);
        return fail(error, "cannot draw %s", cause ? cause->line : version->path);
    }
    if (version->content && file_is_same(version->content, path))
        return fail(error, "will not write over %s, which is being compared", path);
    return may_overwrite(path, version->assets, error);
}

bool picture_write(const GArray *changes, const Version *before, const Version *after,
                   const char *path, GError **error)
{
    g_autoptr(Load) old = NULL;
    g_autoptr(Load) new = NULL;
    if (!open_version(before, path, &old, error) || !open_version(after, path, &new, error))
        return false;
    const Scene *first = old ? old->scene : NULL;
    const Scene *second = new ? new->scene : NULL;
    if (!first && !second)
        return fail(error, "only levels can be drawn, so %s was not written", path);
    View view = frame_both(first, second);
    g_autoptr(Image) sheet =
        image_create((Size){2 * view.size.width + 3 * GAP, view.size.height + HEADING + GAP});
    canvas_fill(sheet->canvas, colour_to_pixel(PAPER));
    if (!draw_panel(sheet, changes, first, view, false, error) ||
        !draw_panel(sheet, changes, second, view, true, error)) {
        g_prefix_error(error, "cannot draw %s: ", path);
        return false;
    }
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0777);
    return save(sheet->canvas, path, error);
}
