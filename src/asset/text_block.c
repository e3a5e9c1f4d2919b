#include "asset/text_block.h"

#include <pango/pangocairo.h>
#include <string.h>

#include "asset/drawing.h"

/* In pixels. Pango holds 1024ths of a pixel in an int, which a much wider line would overflow. */
static const double WIDEST_LINE = 1e6;

/* Past this many pixels to the em, glyphs are filled as outlines instead of cached as bitmaps. */
static const double LARGEST_CACHED_GLYPH = 256;

struct TextBlock {
    uint64_t serial;
    TextStyle style;
    PangoLayout *layout;
    Vec size, offset;
    Box ink;
    bool is_cut; /* by its box */
};

/* Pango takes quadratic time to break a word, so a very long word is left unbroken. */
static PangoWrapMode wrap_mode_for(const char *content)
{
    enum { LONGEST_BROKEN_WORD = 256 };
    for (const char *at = content; *at; at += strspn(at, " \n")) {
        size_t length = strcspn(at, " \n");
        if (length > LONGEST_BROKEN_WORD)
            return PANGO_WRAP_WORD;
        at += length;
    }
    return PANGO_WRAP_WORD_CHAR;
}

static PangoLayout *create_layout(const char *content, const TextStyle *style)
{
    PangoLayout *layout = font_create_layout(style->font, style->size, style->bold, style->italic);
    pango_layout_set_text(layout, content, -1);
    if (style->wraps && style->box.x > 0) {
        pango_layout_set_width(layout, pango_units_from_double(lesser(style->box.x, WIDEST_LINE)));
        pango_layout_set_wrap(layout, wrap_mode_for(content));
    }
    pango_layout_set_justify(layout, style->across == ALIGN_JUSTIFY);
    /* Left is left in a right-to-left script too, where Pango would swap the sides. */
    pango_layout_set_auto_dir(layout, FALSE);
    pango_layout_set_alignment(layout, style->across == ALIGN_CENTRE ? PANGO_ALIGN_CENTER
                                       : style->across == ALIGN_END  ? PANGO_ALIGN_RIGHT
                                                                     : PANGO_ALIGN_LEFT);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    if (style->underline)
        pango_attr_list_insert(attributes, pango_attr_underline_new(PANGO_UNDERLINE_SINGLE));
    if (style->strikeout)
        pango_attr_list_insert(attributes, pango_attr_strikethrough_new(TRUE));
    if (style->has_no_kerning)
        pango_attr_list_insert(attributes, pango_attr_font_features_new("kern=0"));
    pango_layout_set_attributes(layout, attributes);
    return layout;
}

static double aligned(Align align, double slack)
{
    return align == ALIGN_CENTRE ? slack / 2 : align == ALIGN_END ? slack : 0;
}

static void measure(TextBlock *block)
{
    const TextStyle *style = &block->style;
    PangoRectangle ink;
    PangoRectangle lines;
    pango_layout_get_pixel_extents(block->layout, &ink, &lines);
    block->size = (Vec){style->box.x > 0 ? style->box.x : lines.width,
                        style->box.y > 0 ? style->box.y : lines.height};

    bool pango_aligns = pango_layout_get_width(block->layout) > 0;
    double baseline = pango_units_to_double(pango_layout_get_baseline(block->layout));
    double top = aligned(style->down, block->size.y - lines.height);
    /* A baseline on a whole pixel keeps small text sharp. */
    block->offset = (Vec){pango_aligns ? 0 : aligned(style->across, block->size.x - lines.width),
                          round(top + baseline) - baseline};

    Box touched = box_of_rect((Rect){ink.x, ink.y, ink.width, ink.height});
    double more = style->outline_width;
    touched =
        (Box){touched.left - more, touched.top - more, touched.right + more, touched.bottom + more};
    Transform shift = transform_onto(block->offset.x, block->offset.y, 1, 1);
    block->ink = transform_box(&shift, touched);
    block->is_cut =
        style->clips && (block->ink.left < 0 || block->ink.top < 0 ||
                         block->ink.right > block->size.x || block->ink.bottom > block->size.y);
    if (block->is_cut) {
        Box kept = box_intersect(block->ink, (Box){0, 0, block->size.x, block->size.y});
        block->ink = kept.left < kept.right && kept.top < kept.bottom ? kept : (Box){0};
    }
}

TextBlock *text_block_create(const char *content, const TextStyle *style)
{
    LOCK_FONTS;
    static uint64_t last_serial; /* guarded by the same lock */
    TextBlock *block = g_new0(TextBlock, 1);
    block->serial = ++last_serial;
    block->style = *style;
    if (style->font)
        font_ref(style->font);
    block->layout = create_layout(content, style);
    measure(block);
    return block;
}

void text_block_free(TextBlock *block)
{
    if (!block)
        return;
    LOCK_FONTS;
    g_object_unref(block->layout);
    font_unref(block->style.font);
    g_free(block);
}

uint64_t text_block_serial(const TextBlock *block)
{
    return block->serial;
}

const char *text_block_content(const TextBlock *block)
{
    return pango_layout_get_text(block->layout);
}

/* The bytes that the first `*letters` take. `*letters` is lowered if there are fewer. */
static int bytes_of_letters(const TextBlock *block, int *letters)
{
    int count = 0;
    const PangoLogAttr *attributes = pango_layout_get_log_attrs_readonly(block->layout, &count);
    int found = 0;
    int at = 0;
    while (found < *letters && at < count - 1)
        found += attributes[++at].is_cursor_position;
    *letters = found;
    const char *text = pango_layout_get_text(block->layout);
    return (int)(g_utf8_offset_to_pointer(text, at) - text);
}

int text_block_letters(const TextBlock *block)
{
    LOCK_FONTS;
    int letters = G_MAXINT;
    bytes_of_letters(block, &letters);
    return letters;
}

Vec text_block_size(const TextBlock *block)
{
    return block->size;
}

Box text_block_ink(const TextBlock *block)
{
    return block->ink;
}

/* Where the letters that are still hidden lie, in any direction of writing, nothing is drawn. */
static void clip_to_letters(const TextBlock *block, cairo_t *cairo)
{
    int letters = block->style.letters;
    int shown = bytes_of_letters(block, &letters);
    double margin = block->style.outline_width + block->style.size;
    g_autoptr(PangoLayoutIter) lines = pango_layout_get_iter(block->layout);
    do {
        PangoLayoutLine *line = pango_layout_iter_get_line_readonly(lines);
        if (line->start_index >= shown)
            break;
        int top = 0;
        int bottom = 0;
        pango_layout_iter_get_line_yrange(lines, &top, &bottom);
        double up = line->start_index == 0 ? margin : 0;
        double down = pango_layout_iter_at_last_line(lines) ? margin : 0;
        double y = round(block->offset.y + pango_units_to_double(top)) - up;
        double height = round(block->offset.y + pango_units_to_double(bottom)) + down - y;
        if (line->start_index + line->length <= shown) {
            cairo_rectangle(cairo, block->ink.left - 1, y, block->ink.right - block->ink.left + 2,
                            height);
            continue;
        }
        g_autofree int *ranges = NULL;
        int count = 0;
        pango_layout_line_get_x_ranges(line, line->start_index, shown, &ranges, &count);
        for (const int *range = ranges; range < ranges + 2 * (size_t)count; range += 2)
            cairo_rectangle(
                cairo,
                block->offset.x + pango_units_to_double(range[0]) - block->style.outline_width, y,
                pango_units_to_double(range[1] - range[0]) + block->style.outline_width, height);
    } while (pango_layout_iter_next_line(lines));
    cairo_clip(cairo);
}

static void draw_outline(const TextBlock *block, cairo_t *cairo)
{
    cairo_save(cairo);
    cairo_move_to(cairo, block->offset.x, block->offset.y);
    pango_cairo_layout_path(cairo, block->layout);
    drawing_set_colour(cairo, block->style.outline);
    cairo_set_line_width(cairo, 2 * block->style.outline_width);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke(cairo);
    cairo_restore(cairo);
}

void text_block_draw(const TextBlock *block, cairo_t *cairo)
{
    LOCK_FONTS;
    if (block->style.is_partial)
        clip_to_letters(block, cairo);
    if (block->style.outline_width > 0)
        draw_outline(block, cairo);
    cairo_move_to(cairo, block->offset.x, block->offset.y);
    cairo_matrix_t m;
    cairo_get_matrix(cairo, &m);
    if (block->style.size * greater(hypot(m.xx, m.yx), hypot(m.xy, m.yy)) <= LARGEST_CACHED_GLYPH) {
        pango_cairo_show_layout(cairo, block->layout);
    } else {
        pango_cairo_layout_path(cairo, block->layout);
        cairo_fill(cairo);
    }
    /* Cairo draws glyphs several times as slowly through a clip that is not of whole pixels. */
    if (block->is_cut)
        drawing_erase_outside(cairo, block->size);
}
