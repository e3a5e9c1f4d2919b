#include "asset/text_block.h"

#include <pango/pangocairo.h>
#include <string.h>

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
    g_autoptr(PangoAttrList) lines = pango_attr_list_new();
    if (style->underline)
        pango_attr_list_insert(lines, pango_attr_underline_new(PANGO_UNDERLINE_SINGLE));
    if (style->strikeout)
        pango_attr_list_insert(lines, pango_attr_strikethrough_new(TRUE));
    pango_layout_set_attributes(layout, lines);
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
    Transform shift = transform_onto(block->offset.x, block->offset.y, 1, 1);
    block->ink = transform_box(&shift, touched);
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

Vec text_block_size(const TextBlock *block)
{
    return block->size;
}

Box text_block_ink(const TextBlock *block)
{
    return block->ink;
}

void text_block_draw(const TextBlock *block, cairo_t *cairo)
{
    LOCK_FONTS;
    if (block->style.clips) {
        cairo_rectangle(cairo, 0, 0, block->size.x, block->size.y);
        cairo_clip(cairo);
    }
    cairo_move_to(cairo, block->offset.x, block->offset.y);
    cairo_matrix_t m;
    cairo_get_matrix(cairo, &m);
    if (block->style.size * greater(hypot(m.xx, m.yx), hypot(m.xy, m.yy)) <= LARGEST_CACHED_GLYPH) {
        pango_cairo_show_layout(cairo, block->layout);
    } else {
        pango_cairo_layout_path(cairo, block->layout);
        cairo_fill(cairo);
    }
}
