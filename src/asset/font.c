#include "asset/font.h"

#include <fontconfig/fontconfig.h>
#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>
#include <unistd.h>

#include "base/error.h"

static const char DEFAULT_FAMILY[] = "DejaVu Sans,sans-serif";

/* A font file is given this family name, so that no installed font is mistaken for it. */
static const char FILE_FAMILY[] = "Diorama Font File";

GRecMutex font_mutex;

struct Font {
    char *family;
    PangoFontMap *map;     /* NULL for an installed family */
    PangoContext *context; /* of that map */
    char *copy;
};

/* Without hinting, text has one shape at every zoom, whatever the desktop's settings. */
static PangoContext *create_context(PangoFontMap *map)
{
    PangoContext *context = pango_font_map_create_context(map);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, FALSE);
    return context;
}

/* Pango has a default map for each thread, and each would read the fonts again. This keeps the
 * first. Call it under the lock. */
static PangoContext *installed_fonts(void)
{
    static PangoContext *context;
    if (!context)
        context = create_context(pango_cairo_font_map_get_default());
    return context;
}

Font *font_from_family(const char *family)
{
    static const char *const GENERIC[] = {"sans-serif", "sans serif", "serif", "monospace", NULL};
    g_autofree char *lower = g_ascii_strdown(family, -1);
    LOCK_FONTS;
    if (!pango_font_map_get_family(pango_context_get_font_map(installed_fonts()), family) &&
        !g_strv_contains(GENERIC, lower))
        return NULL;
    Font *font = g_atomic_rc_box_new0(Font);
    font->family = g_strdup(family);
    return font;
}

static PangoFontMap *create_map_with(const char *file)
{
    LOCK_FONTS;
    FcConfig *config = FcInitLoadConfigAndFonts();
    PangoFontMap *map = NULL;
    if (FcConfigAppFontAddFile(config, (const FcChar8 *)file)) {
        FcFontSet *faces = FcConfigGetFonts(config, FcSetApplication);
        for (int i = 0; i < faces->nfont; i++) {
            FcPatternDel(faces->fonts[i], FC_FAMILY);
            FcPatternAddString(faces->fonts[i], FC_FAMILY, (const FcChar8 *)FILE_FAMILY);
        }
        map = pango_cairo_font_map_new_for_font_type(CAIRO_FONT_TYPE_FT);
        pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(map), config);
    }
    FcConfigDestroy(config);
    return map;
}

/* The font libraries map files into memory and cache them by name. A private copy under a new name
 * keeps a later save from being ignored, or from crashing us. */
Font *font_decode(GBytes *content, GError **error)
{
    g_autoptr(Font) font = g_atomic_rc_box_new0(Font);
    int descriptor = g_file_open_tmp("diorama-font-XXXXXX", &font->copy, error);
    if (descriptor < 0)
        return NULL;
    close(descriptor);
    if (!g_file_set_contents_full(font->copy, g_bytes_get_data(content, NULL),
                                  (gssize)g_bytes_get_size(content), G_FILE_SET_CONTENTS_NONE, 0600,
                                  error))
        return NULL;
    font->family = g_strconcat(FILE_FAMILY, ",", DEFAULT_FAMILY, NULL);
    font->map = create_map_with(font->copy);
    if (!font->map) {
        fail(error, "it is not a TrueType or OpenType font");
        return NULL;
    }
    LOCK_FONTS;
    font->context = create_context(font->map);
    return g_steal_pointer(&font);
}

Font *font_ref(Font *font)
{
    return g_atomic_rc_box_acquire(font);
}

static void release(void *data)
{
    LOCK_FONTS;
    Font *font = data;
    if (font->map) {
        g_object_unref(font->context);
        pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(font->map), NULL); /* or Pango leaks it */
        g_object_unref(font->map);
    }
    if (font->copy)
        unlink(font->copy);
    g_free(font->copy);
    g_free(font->family);
}

void font_unref(Font *font)
{
    if (font)
        g_atomic_rc_box_release_full(font, release);
}

PangoLayout *font_create_layout(const Font *font, double size, bool bold, bool italic)
{
    g_autoptr(PangoFontDescription) description = pango_font_description_new();
    pango_font_description_set_family(description, font ? font->family : DEFAULT_FAMILY);
    pango_font_description_set_absolute_size(description, size * PANGO_SCALE);
    pango_font_description_set_weight(description, bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_font_description_set_style(description, italic ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL);
    PangoLayout *layout =
        pango_layout_new(font && font->context ? font->context : installed_fonts());
    pango_layout_set_font_description(layout, description);
    return layout;
}
