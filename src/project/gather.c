#include "project/new_project.h"

#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "load/recognise.h"
#include "project/games.h"

typedef struct {
    const char *scene, *top, *shipped;
    const char *file; /* the one being read */
    GPtrArray *named; /* every path met so far */
} Collector;

static const char *place_in_project(const Collector *collector, const char *path)
{
    const char *at_top = path_below(collector->top, path);
    if (at_top)
        return strcmp(path, collector->scene) == 0 ? PROJECT_SCENE : at_top;
    return path_below(collector->shipped, path);
}

/* Called for each attribute's value. If it names a shipped file, this queues that file. Paths in
 * the files that move to the top of the project are rewritten. */
static gboolean follow_value(const GMatchInfo *match, GString *text, void *context)
{
    const Collector *collector = context;
    g_autofree char *value = g_match_info_fetch(match, 0);
    g_autofree char *path = path_beside(collector->file, value);
    const char *place = place_in_project(collector, path);
    bool is_file = place && g_file_test(path, G_FILE_TEST_IS_REGULAR);
    g_string_append(text, is_file && path_below(collector->top, collector->file) ? place : value);
    if (is_file)
        g_ptr_array_add(collector->named, g_steal_pointer(&path));
    return FALSE;
}

static GBytes *take_file(Collector *collector, GError **error)
{
    g_autoptr(GBytes) content = file_read(collector->file, READ_AS_IS, error);
    if (!content || recognise(collector->file).role == FILE_OTHER)
        return g_steal_pointer(&content);
    size_t size = 0;
    const char *data = g_bytes_get_data(content, &size);
    g_autoptr(GRegex) value = g_regex_new("(?<==\")[^\"]+(?=\")", G_REGEX_RAW, 0, NULL);
    char *text = g_regex_replace_eval(value, size ? data : "", (gssize)size, 0, 0, follow_value,
                                      collector, error);
    return text ? g_bytes_new_take(text, strlen(text)) : NULL;
}

static int compare_paths(const void *a, const void *b, G_GNUC_UNUSED void *context)
{
    return strcmp(a, b);
}

GTree *gather_project(const char *scene, GError **error)
{
    g_autofree char *top = g_path_get_dirname(scene);
    g_autofree char *shipped = g_path_get_dirname(top);
    g_autoptr(GTree) files =
        g_tree_new_full(compare_paths, NULL, g_free, (GDestroyNotify)g_bytes_unref);
    g_autoptr(GPtrArray) named = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(named, g_strdup(scene));
    for (guint i = 0; i < named->len; i++) {
        Collector collector = {scene, top, shipped, named->pdata[i], named};
        const char *place = place_in_project(&collector, collector.file);
        g_assert(place); /* follow_value queues no other path */
        if (g_tree_lookup(files, place))
            continue;
        GBytes *content = take_file(&collector, error);
        if (!content) {
            g_prefix_error(error, "cannot read %s: ", collector.file);
            return NULL;
        }
        g_tree_insert(files, g_strdup(place), content);
    }
    return g_steal_pointer(&files);
}
