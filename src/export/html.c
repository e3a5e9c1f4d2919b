#include "export/html.h"

#include "asset/drawing.h"
#include "base/text.h"

void html_append_text(GString *page, const char *before, const char *text, const char *after)
{
    g_autofree char *printable = text_printable(text);
    g_autofree char *escaped = g_markup_escape_text(printable, -1);
    g_string_append_printf(page, "%s%s%s", before, escaped, after);
}

static cairo_status_t collect(void *bytes, const unsigned char *data, unsigned size)
{
    g_byte_array_append(bytes, data, size);
    return CAIRO_STATUS_SUCCESS;
}

void html_append_image(GString *page, Image *image, const char *attributes)
{
    g_autoptr(GByteArray) png = g_byte_array_new();
    cairo_t *cairo = drawing_begin(image);
    cairo_surface_write_to_png_stream(cairo_get_target(cairo), collect, png);
    cairo_destroy(cairo);
    g_autofree char *encoded = g_base64_encode(png->data, png->len);
    g_string_append_printf(page,
                           "<img %s width=\"%d\" height=\"%d\" src=\"data:image/png;base64,%s\">",
                           attributes, image->canvas.width, image->canvas.height, encoded);
}

static void *compile_folders(G_GNUC_UNUSED void *unused)
{
    return g_regex_new("(?<![^\\s\"(=]) (?:file:/*)? (?:[A-Za-z]:|\\.\\.)? [/\\\\]+  # the start\n"
                       "(?: [^/\\\\\"\\s] [^/\\\\\"]*+ (?<!\\s) [/\\\\]+ )+          # folders",
                       G_REGEX_EXTENDED, 0, NULL);
}

char *html_public_text(const char *text)
{
    static GOnce folders = G_ONCE_INIT;
    g_autofree char *printable = text_printable(text);
    char *public = g_regex_replace_literal(g_once(&folders, compile_folders, NULL), printable, -1,
                                           0, "…/", 0, NULL);
    return public ? public : g_strdup("…"); /* it was past the limits of the matcher */
}
