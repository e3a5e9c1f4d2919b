#include "project/new/new_project.h"

#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "project/games.h"
#include "project/new/arrange.h"
#include "project/splice.h"

static GBytes *read_copy(const Inventory *inventory, const Copy *copy, GError **error)
{
    g_autoptr(GBytes) content = file_read(copy->source, READ_AS_IS, error);
    if (!content) {
        g_prefix_error(error, "cannot read %s: ", copy->source);
        return NULL;
    }
    for (guint i = 0; i < inventory->game_ids->len; i++) {
        const Attribute *id = &g_array_index(inventory->game_ids, Attribute, i);
        if (id->place.file == copy->source)
            g_array_append_vals(copy->changes, id, 1);
    }
    return copy->changes->len > 0 ? splice_attributes(content, copy->changes, error)
                                  : g_steal_pointer(&content);
}

/* Whoever shares the project should know of each file that they would not expect in it. */
static void note_origin(const Inventory *inventory, const char *place, const char *source,
                        GPtrArray *notes)
{
    g_autofree char *folder = g_path_get_dirname(inventory->scene);
    g_autofree char *home = path_real(folder);
    g_autofree char *real = path_real(source);
    if (!path_below(home, real))
        g_ptr_array_add(notes,
                        g_strdup_printf("%s is from outside the scene's folder: %s", place, real));
    else if (g_hash_table_contains(inventory->only_named, source))
        g_ptr_array_add(notes, g_strdup_printf("%s is only named by a property: %s", place, real));
}

static bool is_a_shipped_scene(const char *scene)
{
    g_autofree char *starter = games_find_starter(NULL);
    g_autofree char *scenes = starter ? path_beside(starter, "../scenes") : NULL;
    g_autofree char *folder = g_path_get_dirname(scene);
    return starter && (strcmp(scene, starter) == 0 || file_is_same(folder, scenes));
}

static int compare_paths(const void *a, const void *b, G_GNUC_UNUSED void *context)
{
    return strcmp(a, b);
}

GTree *gather_project(const char *scene, const char *root, GPtrArray *notes, GError **error)
{
    bool is_shipped = is_a_shipped_scene(scene);
    g_autoptr(Inventory) inventory = inventory_take(
        scene, is_shipped ? root_given(root) : root_for_publishing(root, scene), is_shipped, error);
    g_autoptr(GTree) copies = inventory ? arrange_project(inventory, error) : NULL;
    if (!copies)
        return NULL;
    g_autoptr(GTree) files =
        g_tree_new_full(compare_paths, NULL, g_free, (GDestroyNotify)g_bytes_unref);
    for (GTreeNode *node = g_tree_node_first(copies); node; node = g_tree_node_next(node)) {
        const char *place = g_tree_node_key(node);
        const Copy *copy = g_tree_node_value(node);
        GBytes *content = read_copy(inventory, copy, error);
        if (!content)
            return NULL;
        g_tree_insert(files, g_strdup(place), content);
        if (copy->source == inventory->scene && !g_str_equal(place, PROJECT_SCENE))
            g_ptr_array_add(notes, g_strdup_printf("%s is a second copy of " PROJECT_SCENE
                                                   ", since a formula or a property names it",
                                                   place));
        else if (!is_shipped)
            note_origin(inventory, place, copy->source, notes);
    }
    if (inventory->game_ids->len > 0)
        g_ptr_array_add(notes, g_strdup("the scene's game id is left out, so that the copy has "
                                        "saves of its own"));
    return g_steal_pointer(&files);
}
