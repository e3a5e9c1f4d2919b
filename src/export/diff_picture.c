#include "export/diff_picture.h"

#include "asset/drawing.h"
#include "base/error.h"
#include "export/diff_marks.h"
#include "export/png_renderer.h"
#include "load/protect.h"
#include "paint/png_writer.h"

enum { SMALLEST_PANEL = 400, LARGEST_PANEL = 4096, MOST_ZOOM = 8, NARROWEST_PANEL = 80 };
enum { LARGEST_WHOLE = 1024, SURROUNDINGS = 160 }; /* in the level's pixels */
enum { GAP = 12, HEADING = 32, LEGEND = 20, NARROWEST_SHEET = 240, STRIP_ROWS = 128 };

static const Colour PAGE_COLOUR = {32, 34, 40, 255};

/* One half of the picture. */
typedef struct {
    const DiffSide *side;
    View view;
} Panel;

bool diff_picture_is_possible(const Version *before, const Version *after)
{
    return version_is_level(before) || version_is_level(after);
}

/* The part of a large level that holds all its changes, with some of what surrounds them. False if
 * that is much of the level, if a change has no outline and so may show anywhere, or if
 * the level has moved. */
static bool find_close_up(const GArray *changes, const DiffSide sides[2], Box whole, Box *part)
{
    for (guint i = 0; i < changes->len; i++) {
        Box box;
        const Change *change = &g_array_index(changes, Change, i);
        if (!outlines_measure(change, sides, &box, NULL) ||
            !vec_is_zero(sides_offset(sides, &change->alignment)))
            return false;
        *part = i == 0 ? box : box_union(*part, box);
    }
    if (changes->len == 0 ||
        greater(whole.right - whole.left, whole.bottom - whole.top) <= LARGEST_WHOLE)
        return false;
    Box changed = *part;
    *part = (Box){floor(changed.left - SURROUNDINGS), floor(changed.top - SURROUNDINGS),
                  ceil(changed.right + SURROUNDINGS), ceil(changed.bottom + SURROUNDINGS)};
    *part = box_intersect(*part, box_union(whole, changed));
    return 4 * (part->right - part->left) * (part->bottom - part->top) <
           (whole.right - whole.left) * (whole.bottom - whole.top);
}

/* Both panels show the same part of the plane, so that what stayed lines up. */
static View frame_box(Box both)
{
    Vec size = {both.right - both.left, both.bottom - both.top};
    double side = greater(greater(size.x, size.y), 1);
    double scale = side > LARGEST_PANEL ? LARGEST_PANEL / side
                                        : lesser(ceil(SMALLEST_PANEL / side), MOST_ZOOM);
    return (View){
        .size = {MAX(ceil_to_int(size.x * scale), NARROWEST_PANEL),
                 MAX(ceil_to_int(size.y * scale), 1)},
        .transform = transform_onto(-both.left * scale, -both.top * scale, scale, scale),
    };
}

static Rect area_of(const Panel *panel)
{
    Size size = panel->view.size;
    return (Rect){panel->side->is_after ? size.width + 2 * GAP : GAP,
                  HEADING * outlines_weight(&panel->view), size.width, size.height};
}

static bool paint_panel(Image *sheet, const Panel *panel, GError **error)
{
    return !panel->side->scene ||
           render_to_canvas(panel->side->scene, &panel->view,
                            canvas_part(sheet->canvas, area_of(panel)), error);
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
        outlines_draw(cairo, changes, panels[i].side, &panels[i].view, true);
    cairo_destroy(cairo);
    dim_unchanged(canvas_part(sheet->canvas, area_of(&panels[0])),
                  canvas_part(sheet->canvas, area_of(&panels[1])), outlined->canvas);
}

static void mark_panel(Image *sheet, const GArray *changes, const Panel *panel)
{
    Rect area = area_of(panel);
    cairo_t *cairo = drawing_begin(sheet);
    draw_words(cairo, panel->side->caption,
               &(TextStyle){.size = 16 * outlines_weight(&panel->view), .bold = true},
               (Vec){area.x, area.y / 2.0});
    cairo_translate(cairo, area.x, area.y);
    cairo_rectangle(cairo, -GAP / 2.0, -GAP / 2.0, area.width + GAP, area.height + GAP);
    cairo_clip(cairo);
    outlines_draw(cairo, changes, panel->side, &panel->view, false);
    cairo_destroy(cairo);
}

static Image *draw_sheet(const GArray *changes, const DiffSide sides[2], GError **error)
{
    /* The maps of a world may each have shifted in its own way, so a world is not lined up. */
    const Alignment *alignment = changes->len ? &g_array_index(changes, Change, 0).alignment : NULL;
    bool is_one_map = alignment && alignment->after && !alignment->after->parent;
    Vec offset = is_one_map ? sides_offset(sides, alignment) : (Vec){0};
    Box whole = sides_bounds(sides, offset);
    Box part;
    bool is_close_up = find_close_up(changes, sides, whole, &part);
    View view = frame_box(is_close_up ? part : whole);
    int weight = outlines_weight(&view);
    g_autoptr(Image) sheet =
        image_create((Size){MAX(2 * view.size.width + 3 * GAP, NARROWEST_SHEET * weight),
                            view.size.height + (HEADING + LEGEND) * weight + GAP});
    canvas_fill(sheet->canvas, colour_to_pixel(PAGE_COLOUR));
    Panel panels[] = {{&sides[0], side_view(&sides[0], view, offset)},
                      {&sides[1], side_view(&sides[1], view, offset)}};
    if (!paint_panel(sheet, &panels[0], error) || !paint_panel(sheet, &panels[1], error))
        return NULL;
    if (sides[0].scene && sides[1].scene && !is_close_up)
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

bool diff_may_write(const Version *before, const Version *after, const char *path, GError **error)
{
    const Version *both[] = {before, after};
    for (int i = 0; i < 2; i++) {
        if (both[i]->content && file_is_same(both[i]->content, path))
            return fail(error, "will not write over %s, which is being compared", path);
        if (!may_overwrite(path, both[i]->assets, error))
            return false;
    }
    return true;
}

static bool draw_and_save(const GArray *changes, const DiffSide sides[2], const char *path,
                          GError **error)
{
    if (!sides[0].scene && !sides[1].scene)
        return fail(error, "only levels can be drawn, so %s was not written", path);
    g_autoptr(Image) sheet = draw_sheet(changes, sides, error);
    if (!sheet) {
        g_prefix_error(error, "cannot draw %s: ", path);
        return false;
    }
    return save(sheet->canvas, path, error);
}

bool diff_picture_write(const GArray *changes, const Version *before, const Version *after,
                        const char *path, GError **error)
{
    DiffSide sides[2] = {0};
    bool is_written = sides_open(sides, before, after, error) &&
                      diff_may_write(before, after, path, error) &&
                      draw_and_save(changes, sides, path, error);
    sides_release(sides);
    return is_written;
}

bool diff_can_draw(const GArray *changes, const Version *before, const Version *after,
                   GError **error)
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
    return true;
}
