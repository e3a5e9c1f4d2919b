#include "export/atlas/site.h"

#include <string.h>

#include "base/console.h"
#include "base/error.h"
#include "base/output.h"

/* The files of page/. Its scripts are joined into one. */
extern const unsigned char ATLAS_HTML[], ATLAS_CSS[], ATLAS_JS[];

static const char CARDS_MARK[] = "<!-- cards -->";
static const char LEAFLET_MARK[] = "<!-- leaflet -->";
static const char LEAFLET_TAGS[] =
    "<link rel=\"stylesheet\" href=\"" SITE_FOLDER "/leaflet.css\">\n"
    "<script defer src=\"" SITE_FOLDER "/leaflet.js\"></script>";

/* A script or a style sheet, which both take the same comment. */
static bool write_asset(const char *output, const char *name, const char *text, GError **error)
{
    g_autofree char *path = g_build_filename(output, SITE_FOLDER, name, NULL);
    g_autofree char *headed = g_strconcat(ATLAS_HEADING "\n", text, NULL);
    return output_save(path, OUTPUT_ATLAS, headed, strlen(headed), error);
}

bool site_claim(const char *output, GError **error)
{
    g_autofree char *page = g_build_filename(output, "index.html", NULL);
    g_autofree char *folder = g_build_filename(output, SITE_FOLDER, NULL);
    g_autofree char *script = g_build_filename(folder, "atlas.js", NULL);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    if (!output_may_replace(page, OUTPUT_GALLERY, error))
        return false;
    if (listing && g_dir_read_name(listing) && !g_file_test(script, G_FILE_TEST_IS_REGULAR))
        return fail(error, "will not write into %s, which is not a folder that Diorama made",
                    folder);
    return write_asset(output, "atlas.js", (const char *)ATLAS_JS, error);
}

/* The text of one of Leaflet's files, or NULL. */
static char *read_leaflet(const char *name)
{
    char *text = NULL;
    for (const char *const *folder = g_get_system_data_dirs(); *folder && !text; folder++) {
        g_autofree char *path = g_build_filename(*folder, "javascript", "leaflet", name, NULL);
        g_file_get_contents(path, &text, NULL, NULL);
    }
    return text;
}

bool site_write(const char *output, const char *cards, const char *data, GError **error)
{
    g_autofree char *script = read_leaflet("leaflet.js");
    g_autofree char *style = read_leaflet("leaflet.css");
    bool has_leaflet = script && style;
    if (!has_leaflet)
        console_say("the gallery only links to its pictures; to pan and zoom, install Leaflet "
                    "(libjs-leaflet) and draw it again");
    else if (!write_asset(output, "leaflet.js", script, error) ||
             !write_asset(output, "leaflet.css", style, error))
        return false;

    g_autoptr(GString) page = g_string_new((const char *)ATLAS_HTML);
    g_string_replace(page, LEAFLET_MARK, has_leaflet ? LEAFLET_TAGS : "", 1);
    g_string_replace(page, CARDS_MARK, cards, 1);
    g_autofree char *path = g_build_filename(output, "index.html", NULL);
    return write_asset(output, "atlas.css", (const char *)ATLAS_CSS, error) &&
           write_asset(output, "data.js", data, error) &&
           output_save(path, OUTPUT_GALLERY, page->str, page->len, error);
}
