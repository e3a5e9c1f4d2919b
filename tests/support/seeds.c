#include "support/seeds.h"

#include <glib.h>

enum { LARGEST_SEED = 8192, MOST_FILES = 8 };

static GQueue written = G_QUEUE_INIT; /* of GString, each a mark, a path and the content */

static void save(const char *folder, const char *kind, const char *data, size_t size)
{
    g_autofree char *name = g_compute_checksum_for_data(G_CHECKSUM_SHA1, (const void *)data, size);
    g_autofree char *path = g_strdup_printf("%s/%s.%s", folder, name, kind);
    g_file_set_contents_full(path, data, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0666, NULL);
}

static void free_string(void *string)
{
    g_string_free(string, TRUE);
}

void seeds_keep(const char *path, const void *data, size_t size)
{
    const char *folder = g_getenv("DIORAMA_SEEDS");
    if (!folder || size > LARGEST_SEED)
        return;
    save(folder, "file", data, size);

    GString *file = g_string_new(NULL);
    g_string_printf(file, BUNDLE_MARK "%s\n", path);
    g_autoptr(GString) bundle = g_string_new(NULL);
    for (guint left = written.length; left > 0; left--) {
        GString *earlier = g_queue_pop_head(&written);
        if (left >= MOST_FILES || g_str_has_prefix(earlier->str, file->str)) {
            free_string(earlier);
        } else {
            g_string_append_len(bundle, earlier->str, (gssize)earlier->len);
            g_queue_push_tail(&written, earlier);
        }
    }
    g_queue_push_tail(&written, g_string_append_len(file, data, (gssize)size));
    g_string_append_len(bundle, file->str, (gssize)file->len);
    save(folder, "bundle", bundle->str, bundle->len);
}

void seeds_forget(void)
{
    g_queue_clear_full(&written, free_string);
}
