#include "asset/decoders.h"

#include <librsvg/rsvg.h>
#include <string.h>

#include "asset/drawing.h"
#include "base/error.h"
#include "base/late_library.h"
#include "base/unicode.h"

/* What Tiled uses for a size in millimetres or inches. */
enum { DOTS_PER_INCH = 90 };

/* Linking librsvg would slow every start by a tenth, so it is loaded for the first drawing. */
#define LIBRARY "librsvg-2.so.2"
/* clang-format off */
#define FUNCTIONS(X) \
    X(rsvg_handle_new_from_data) X(rsvg_handle_set_dpi) \
    X(rsvg_handle_get_intrinsic_dimensions) X(rsvg_handle_get_geometry_for_element) \
    X(rsvg_handle_render_document)
/* clang-format on */
DEFINE_LATE_LIBRARY(Librsvg, librsvg, LIBRARY, FUNCTIONS)

bool image_is_svg(GBytes *content)
{
    enum { LONGEST_PROLOGUE = 1 << 16 };
    size_t size = 0;
    const char *data = g_bytes_get_data(content, &size);
    size_t at = unicode_blank_start(content);
    return at < size && data[at] == '<' && memmem(data, MIN(size, LONGEST_PROLOGUE), "<svg", 4);
}

static bool links_to_an_image(GBytes *content)
{
    g_autoptr(GRegex) link = g_regex_new(
        "<(\\w+:)?(image|feImage|use)\\s[^<>]*?\\bhref\\s*=\\s*[\"']\\s*+(?!data:|[#\"'])",
        G_REGEX_RAW, 0, NULL);
    return g_regex_match_full(link, g_bytes_get_data(content, NULL),
                              (gssize)g_bytes_get_size(content), 0, 0, NULL, NULL);
}

static RsvgHandle *open_svg(GBytes *content, GError **error)
{
    if (!librsvg()) {
        fail(error, "SVG needs librsvg 2.52 or later (" LIBRARY "), which is not installed");
        return NULL;
    }
    RsvgHandle *handle = librsvg()->rsvg_handle_new_from_data(g_bytes_get_data(content, NULL),
                                                              g_bytes_get_size(content), NULL);
    if (handle)
        librsvg()->rsvg_handle_set_dpi(handle, DOTS_PER_INCH);
    else
        fail(error, "its SVG data is damaged or cut short");
    return handle;
}

/* In pixels, as Tiled counts them. `natural` is the length that a percentage is of. */
static double length_of(gboolean is_given, RsvgLength length, double natural)
{
    static const double PIXELS[] = {[RSVG_UNIT_IN] = DOTS_PER_INCH,
                                    [RSVG_UNIT_CM] = DOTS_PER_INCH / 2.54,
                                    [RSVG_UNIT_MM] = DOTS_PER_INCH / 25.4};
    const double epsilon = 1e-3; /* keeps a rounding error from losing a whole pixel */
    if (!is_given || length.unit == RSVG_UNIT_PERCENT)
        return round(natural * (is_given ? length.length : 1));
    bool is_physical = length.unit < G_N_ELEMENTS(PIXELS) && PIXELS[length.unit] > 0;
    return length.length * (is_physical ? PIXELS[length.unit] : 1) + epsilon;
}

/* Its width and height, or else its viewBox, or else as far as its shapes reach. */
static Size measure(RsvgHandle *handle)
{
    gboolean has_width = FALSE;
    gboolean has_height = FALSE;
    gboolean has_view_box = FALSE;
    RsvgLength width = {0};
    RsvgLength height = {0};
    RsvgRectangle box = {0};
    librsvg()->rsvg_handle_get_intrinsic_dimensions(handle, &has_width, &width, &has_height,
                                                    &height, &has_view_box, &box);
    if (!has_view_box)
        librsvg()->rsvg_handle_get_geometry_for_element(handle, NULL, &box, NULL, NULL);
    return (Size){floor_to_int(length_of(has_width, width, box.width)),
                  floor_to_int(length_of(has_height, height, box.height))};
}

bool image_svg_size(GBytes *content, Size *size, GError **error)
{
    if (links_to_an_image(content))
        return fail(error, "the drawing links to another file; embed that in it");
    g_autoptr(GObject) handle = (GObject *)open_svg(content, error);
    if (!handle)
        return false;
    *size = measure((RsvgHandle *)handle);
    return (size->width > 0 && size->height > 0) || fail(error, "the drawing has no size");
}

Image *image_svg_decode(GBytes *content, Size size)
{
    g_autoptr(GObject) handle = (GObject *)open_svg(content, NULL);
    if (!handle)
        return NULL;
    g_autoptr(Image) image = image_create(size);
    cairo_t *cairo = drawing_begin(image);
    bool is_drawn = librsvg()->rsvg_handle_render_document(
        (RsvgHandle *)handle, cairo, &(RsvgRectangle){0, 0, size.width, size.height}, NULL);
    cairo_destroy(cairo);
    return is_drawn ? g_steal_pointer(&image) : NULL;
}
