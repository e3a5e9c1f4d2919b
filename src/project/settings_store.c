#include "project/settings_store.h"

#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "base/path.h"
#include "document/xml.h"
#include "load/settings.h"
#include "project/splice.h"

static const char EMPTY[] = "<project version=\"1\">\n</project>\n";

/* It goes last, just before the closing tag. */
static GBytes *with_new_element(GBytes *content, const char *mode, GError **error)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(content, &size);
    const char *end = g_strrstr_len(data, (gssize)size, "</project");
    if (!end) {
        fail(error, "it has no closing </project> to write before");
        return NULL;
    }
    GString *text = g_string_new_len(data, end - data);
    g_string_append_printf(text, "  <walk mode=\"%s\"/>%s", mode,
                           memchr(data, '\r', size) ? "\r\n" : "\n");
    return g_string_free_to_bytes(g_string_append_len(text, end, data + size - end));
}

static GBytes *with_mode(GBytes *content, const char *path, const char *level, const char *mode,
                         GError **error)
{
    g_autoptr(Document) document = xml_parse(content, path);
    if (!document->root || !element_is(document->root, "project")) {
        fail(error, "it cannot be read as settings");
        return NULL;
    }
    g_autoptr(GPtrArray) settings = settings_for_level(document->root, level);
    const Attribute *old = settings_value(settings, "walk", "mode");
    if (!old)
        return with_new_element(content, mode, error);
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(Attribute));
    g_array_append_vals(changes, &(Attribute){old->name, mode, old->place}, 1);
    return splice_attributes(content, changes, error);
}

static bool store(const char *path, const char *level, Root root, const char *mode, GError **error)
{
    if (!root_allows(root, path))
        return fail(error, "it lies outside the root");
    bool exists = g_file_test(path, G_FILE_TEST_EXISTS);
    if (exists && g_access(path, W_OK) != 0)
        return fail(error, "it is read-only");
    g_autoptr(GBytes) old =
        exists ? file_read(path, READ_AS_IS, error) : g_bytes_new_static(EMPTY, strlen(EMPTY));
    g_autoptr(GBytes) changed = old ? with_mode(old, path, level, mode, error) : NULL;
    g_autofree char *real = path_real(path);
    return changed && g_file_set_contents(real, g_bytes_get_data(changed, NULL),
                                          (gssize)g_bytes_get_size(changed), error);
}

char *settings_store_mode(const char *level, const char *folder, Root root, WalkMode mode,
                          GError **error)
{
    g_autofree char *own = g_path_get_dirname(level);
    g_autofree char *path = settings_find(own, root);
    path = path ? path : g_build_filename(folder, SETTINGS_FILE, NULL);
    if (store(path, level, root, WALK_MODES[mode], error))
        return g_steal_pointer(&path);
    g_prefix_error(error, "Cannot store the mode in %s: ", path);
    return NULL;
}
