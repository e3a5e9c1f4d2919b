#include "export/diff_picture.h"

#include "asset/drawing.h"
#include "base/error.h"
#include "export/diff_marks.h"
#include "export/png_renderer.h"
#include "load/protect.h"
#include "load/shown.h"
#include "paint/png_writer.h"

enum { SMALLEST_PANEL = 400, LARGEST_PANEL = 4096, MOST_ZOOM = 8, NARROWEST_PANEL = 80 };
enum { GAP = 12, HEADING = 32, LEGEND = 20, NARROWEST_SHEET = 240, STRIP_ROWS = 128 };

static const Colour PAGE_COLOUR = {32, 34, 40, 255};
static const Colour BACKDROP = {64, 66, 74, 255};

static bool is_level(const Version *version)
{
    return version->tree && version->tree->traits & ITEM_LEVEL;
}

bool diff_picture_is_possible(const Version *before, const Version *after)
{
    return is_level(before) || is_level(after);
}

/* Both panels show the same part of the plane, so that what stayed lines up. */
static View frame_both(const Scene *first, const Scene *second)
{
    g_assert(first || second);
    Box both = box_union(scene_picture_box(first ? first : second),
                         scene_picture_box(second ? second : first));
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

static Rect area_of(const Panel *panel)
{
    Size size = panel->view.size;
    return (Rect){panel->is_after ? size.width + 2 * GAP : GAP,
                  HEADING * outlines_weight(&panel->view), size.width, size.height};
}

static bool paint_panel(Image *sheet, Panel *panel, GError **error)
{
    if (!panel->scene)
        return true;
    panel->view.background = panel->scene->background;
    if (scene_has_viewport(panel->scene))
        view_add_parallax(&panel->view, panel->scene);
    Canvas canvas = canvas_part(sheet->canvas, area_of(panel));
    return render_to_canvas(panel->scene, &panel->view, canvas, error);
}

/* Draws text that starts at `at`, centred vertically on it. Returns its width. */
static double draw_words(cairo_t *cairo, const char *words, const TextStyle *style, Vec at)
{
    g_autoptr(TextBlock) block = text_block_create(words, style);
    cairo_save(cairo);
    cairo_translate(cairo, round(at.x), round(at.y - text_block_size(block).y / 2));
    cairo_set_source_rgb(cairo, 1, 1, 1);
    text_block_draw(block, cairo);
    cairo_restore(cairo);
    cairo_new_path(cairo);
    return text_block_size(block).x;
}

static void draw_legend(Image *sheet, int weight)
{
    static const struct {
        ChangeKind kind;
        const char *word;
    } keys[] = {{CHANGE_REMOVED, "removed"}, {CHANGE_ADDED, "added"}, {CHANGE_FACT, "changed"}};
    const double side = 10 * weight;
    cairo_t *cairo = drawing_begin(sheet);
    Vec at = {GAP, sheet->canvas.height - (LEGEND * weight + GAP) / 2.0};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        cairo_rectangle(cairo, round(at.x), at.y - side / 2, side, side);
        outlines_stroke(cairo, keys[i].kind, weight);
        at.x += 1.5 * side;
        at.x += draw_words(cairo, keys[i].word, &(TextStyle){.size = 12 * weight}, at) + side;
    }
    cairo_destroy(cairo);
}

static void dim_panels(Image *sheet, const GArray *changes, const Panel panels[2])
{
    g_autoptr(Image) outlined = image_create(panels[0].view.size);
    cairo_t *cairo = drawing_begin(outlined);
    for (int i = 0; i < 2; i++)
        outlines_draw(cairo, changes, &panels[i], true);
    cairo_destroy(cairo);
    dim_unchanged(canvas_part(sheet->canvas, area_of(&panels[0])),
                  canvas_part(sheet->canvas, area_of(&panels[1])), outlined->canvas);
}

static void mark_panel(Image *sheet, const GArray *changes, const Panel *panel)
{
    Rect area = area_of(panel);
    cairo_t *cairo = drawing_begin(sheet);
    draw_words(cairo, panel->is_after ? "After" : "Before",
               &(TextStyle){.size = 16 * outlines_weight(&panel->view), .bold = true},
               (Vec){area.x, area.y / 2.0});
    cairo_translate(cairo, area.x, area.y);
    cairo_rectangle(cairo, -GAP / 2.0, -GAP / 2.0, area.width + GAP, area.height + GAP);
    cairo_clip(cairo);
    if (panel->scene)
        outlines_draw(cairo, changes, panel, false);
    cairo_destroy(cairo);
}

static Image *draw_sheet(const GArray *changes, const Scene *first, const Scene *second,
                         GError **error)
{
    View view = frame_both(first, second);
    int weight = outlines_weight(&view);
    g_autoptr(Image) sheet =
        image_create((Size){MAX(2 * view.size.width + 3 * GAP, NARROWEST_SHEET * weight),
                            view.size.height + (HEADING + LEGEND) * weight + GAP});
    canvas_fill(sheet->canvas, colour_to_pixel(PAGE_COLOUR));
    Panel panels[] = {{first, view, false}, {second, view, true}};
    if (!paint_panel(sheet, &panels[0], error) || !paint_panel(sheet, &panels[1], error))
        return NULL;
    if (first && second)
        dim_panels(sheet, changes, panels);
    mark_panel(sheet, changes, &panels[0]);
    mark_panel(sheet, changes, &panels[1]);
    draw_legend(sheet, weight);
    return g_steal_pointer(&sheet);
}

static bool save(Canvas sheet, const char *path, GError **error)
{
    g_autoptr(Output) output = output_open(path, OUTPUT_PNG, error);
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
        canvas_copy(rows, canvas_part(sheet, (Rect){0, top, rows.width, rows.height}));
        png_writer_add(writer, strip, encoder);
    }
    png_encoder_free(encoder);
    return output_commit(output, error);
}

/* A visible file that was refused as outside the root, or NULL. Other missing art is drawn as a
 * marker, but this would mislead, since the file exists and --root would allow it. */
static const Fault *find_refusal(const Load *load)
{
    g_autoptr(Shown) shown = shown_in_scene(load->scene, false);
    for (size_t i = 0; i < faults_count(load->faults); i++) {
        const Fault *fault = faults_get(load->faults, i);
        if (fault->kind == FAULT_OUTSIDE_ROOT && shown_is_spoilt_by(shown, fault))
            return fault;
    }
    return NULL;
}

/* `*load` stays NULL for a version that is no level, whose panel is left blank. */
static bool open_version(const Version *version, const char *path, Load **load, GError **error)
{
    if (is_level(version))
        *load = load_level(version->assets,
                           &(LoadOptions){version->path, .draw_map = render_map_as_image});
    if (*load && !(*load)->scene) {
        const Fault *cause = faults_first_error((*load)->faults);
        return fail(error, "cannot draw %s", cause ? cause->line : version->path);
    }
    const Fault *refusal = *load ? find_refusal(*load) : NULL;
    if (refusal)
        return fail(error, "cannot draw %s", refusal->line);
    if (version->content && file_is_same(version->content, path))
        return fail(error, "will not write over %s, which is being compared", path);
    return may_overwrite(path, version->assets, error);
}

bool diff_picture_write(const GArray *changes, const Version *before, const Version *after,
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
    g_autoptr(Image) sheet = draw_sheet(changes, first, second, error);
    if (!sheet) {
        g_prefix_error(error, "cannot draw %s: ", path);
        return false;
    }
    return save(sheet->canvas, path, error);
}

bool diff_picture_write_for_git(const GArray *changes, const Version *before, const Version *after,
                                const char *path, GError **error)
{
    if (!changes)
        return fail(error, "it cannot be compared");
    if (!diff_picture_is_possible(before, after))
        return fail(error,
                    "only whole levels can be drawn; compare two checkouts to see its effect");
    if (references_have_stand_ins(before->references) ||
        references_have_stand_ins(after->references))
        return fail(error,
                    "one version names a file that the work tree lacks; compare two checkouts");
    return diff_picture_write(changes, before, after, path, error);
}
