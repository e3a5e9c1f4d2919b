#include "project/new/arrange.h"

#include <string.h>

#include "base/path.h"
#include "project/fail_at.h"
#include "project/games.h"
#include "project/name_set.h"

typedef struct {
    bool lifts_home;    /* what is in the scene's own folder goes to the top with it */
    const char *others; /* the folder for the rest */
} Arrangement;

static const Arrangement ARRANGEMENTS[] = {
    {true, ""}, {true, "outside"}, {false, ""}, {false, "files"}};

typedef struct {
    const Inventory *inventory;
    Arrangement arrangement;
    const char *home;      /* the scene's folder */
    const char *above;     /* the deepest folder that holds every file */
    const char *displaced; /* the new name of another file that would be PROJECT_SCENE */
    GTree *copies;
    bool needs_old_name;
} Plan;

/* Every place and path here is interned, so that they compare as pointers. */
static const char *interned(char *text)
{
    g_autofree char *owned = text;
    return g_intern_string(owned);
}

/* How the file at place `file` would name `place`. */
static char *way_to(const char *file, const char *place)
{
    g_autofree char *from = g_strconcat("/", file, NULL);
    g_autofree char *to = g_strconcat("/", place, NULL);
    return path_from(from, to);
}

/* Where a path goes with its folder, under its own name. NULL if it is not below `above`. */
static const char *moved(const Plan *plan, const char *path)
{
    const char *in_home = plan->arrangement.lifts_home ? path_below(plan->home, path) : NULL;
    const char *rest = path_below(plan->above, path);
    if (in_home || !rest)
        return g_intern_string(in_home);
    return interned(g_build_filename(plan->arrangement.others, rest, NULL));
}

static const char *place_of(const Plan *plan, const char *path)
{
    if (path == plan->inventory->scene)
        return g_intern_static_string(PROJECT_SCENE);
    const char *place = moved(plan, path);
    return g_str_equal(place, PROJECT_SCENE) ? plan->displaced : place;
}

static void copy_free(void *data)
{
    Copy *copy = data;
    g_array_unref(copy->changes);
    g_free(copy);
}

static const char *source_at(const Plan *plan, const char *place)
{
    const Copy *copy = g_tree_lookup(plan->copies, place);
    return copy ? copy->source : NULL;
}

static bool add_copy(Plan *plan, const char *source, const char *place, GError **error)
{
    g_autofree char *as_folder = g_strconcat(place, "/", NULL);
    GTreeNode *next = g_tree_lower_bound(plan->copies, as_folder);
    bool is_taken = next && g_str_has_prefix(g_tree_node_key(next), as_folder);
    for (char *slash; (slash = strrchr(as_folder, '/'));) {
        *slash = '\0';
        is_taken = is_taken || source_at(plan, as_folder);
    }
    if (is_taken)
        return fail_at(error, (Place){source}, "another file needs the name %s", place);
    Copy copy = {source, g_array_new(FALSE, FALSE, sizeof(Attribute))};
    g_tree_insert(plan->copies, (void *)place, g_memdup2(&copy, sizeof copy));
    return true;
}

static const char *nearest_tiled_project(const GPtrArray *projects, const char *file)
{
    const char *nearest = NULL;
    size_t depth = 0;
    for (guint i = 0; i < projects->len; i++) {
        const char *project = projects->pdata[i];
        const char *slash = strrchr(project, '/');
        size_t length = slash ? (size_t)(slash + 1 - project) : 0;
        if (strncmp(project, file, length) == 0 && (!nearest || length > depth)) {
            nearest = project;
            depth = length;
        }
    }
    return nearest;
}

/* No path leads to a Tiled project: a map uses the nearest one above it. */
static bool keeps_tiled_projects(const Plan *plan, const GList *files, GError **error)
{
    g_autoptr(GPtrArray) old = g_ptr_array_new();
    g_autoptr(GPtrArray) new = g_ptr_array_new();
    for (const GList *file = files; file; file = file->next) {
        if (g_str_has_suffix(file->data, ".tiled-project")) {
            g_ptr_array_add(old, file->data);
            g_ptr_array_add(new, (void *)place_of(plan, file->data));
        }
    }
    for (const GList *file = files; file; file = file->next) {
        const char *project = nearest_tiled_project(old, file->data);
        if (g_hash_table_contains(plan->inventory->tiled_files, file->data) &&
            nearest_tiled_project(new, place_of(plan, file->data)) !=
                (project ? place_of(plan, project) : NULL))
            return fail_at(error, (Place){file->data}, "it would be in another Tiled project");
    }
    return true;
}

static bool keeps_map_names(const Plan *plan, GError **error)
{
    const Inventory *inventory = plan->inventory;
    for (guint i = 0; inventory->map_name_user.file && i < inventory->first_maps->len; i++) {
        SceneWithMap level = g_array_index(inventory->first_maps, SceneWithMap, i);
        g_autofree char *old = path_from(level.scene, level.map);
        g_autofree char *new = way_to(place_of(plan, level.scene), place_of(plan, level.map));
        if (strcmp(old, new) != 0)
            return fail_at(error, inventory->map_name_user,
                           "map() would give \"%s\" in the copy, and not \"%s\"; move the map into "
                           "the scene's folder",
                           new, old);
    }
    return true;
}

/* Whether `text`, in a file at the place `from`, finds the use's target. */
static bool arrives(Plan *plan, const FileUse *use, const char *from, const char *text)
{
    const char *wanted = place_of(plan, use->target);
    const char *first = use->tried ? interned_beside(place_of(plan, use->tried), text) : NULL;
    const char *found = first && source_at(plan, first) ? first : interned_beside(from, text);
    if (use->tried || interned_beside(use->base, use->text) == use->target)
        return found == wanted;

    /* The loader allowed for another letter case or a missing ending, and will again. */
    g_autofree char *loose = path_fold_name(found);
    g_autofree char *exact = path_fold_name(wanted);
    return g_str_has_prefix(exact, loose) && (found == wanted || !source_at(plan, found));
}

/* The length of the folders that are written before a use's formula. */
static size_t folders_length(const FileUse *use)
{
    const char *value = use->attribute.value;
    size_t length = strcspn(value, "{");
    while (length > 0 && value[length - 1] != '/' && value[length - 1] != '\\')
        length--;
    return length;
}

/* What to write in place of those folders, or NULL if they stay. */
static char *new_folders(const Plan *plan, const FileUse *use, const char *from)
{
    /* Any name in the folder will do to find where that goes. */
    g_autofree char *old = g_strdup_printf("%.*s_", (int)folders_length(use), use->attribute.value);
    const char *place = use->tried ? NULL : moved(plan, interned_beside(use->base, old));
    if (!place || interned_beside(from, old) == place)
        return NULL;
    char *way = way_to(from, place);
    way[strlen(way) - 1] = '\0';
    if (*way)
        return way;
    g_free(way);
    return g_strdup("./"); /* a map that begins with a formula is looked for elsewhere */
}

/* Writes `start` in place of the first `length` bytes of the use's attribute. */
static bool rewrite(const Plan *plan, const FileUse *use, const char *from, const char *start,
                    size_t length, GError **error)
{
    Attribute attribute = use->attribute;
    bool is_of_go = g_str_equal(attribute.name, "to") || g_str_equal(attribute.name, "map");
    if (is_of_go && strpbrk(start, "{}"))
        return fail_at(error, attribute.place, "the new path \"%s\" would be taken for a formula",
                       start);
    attribute.value = interned(g_strconcat(start, attribute.value + length, NULL));
    g_array_append_val(((Copy *)g_tree_lookup(plan->copies, from))->changes, attribute);
    return true;
}

/* Makes the use work from the copy of its file at the place `from`. */
static bool mend(Plan *plan, const FileUse *use, const char *from, GError **error)
{
    const char *text = use->text;
    g_autofree char *folders = use->has_formula ? new_folders(plan, use, from) : NULL;
    if (folders) {
        size_t length = folders_length(use);
        if (!rewrite(plan, use, from, folders, length, error))
            return false;
        if (length > 0 || text[0] != '/')
            text = interned(g_strconcat(folders, text + length, NULL));
    }
    if (arrives(plan, use, from, text))
        return true;
    if (use->attribute.value && !use->has_formula)
        return rewrite(plan, use, from, interned(way_to(from, place_of(plan, use->target))),
                       strlen(use->attribute.value), error);
    const char *old_name = moved(plan, use->target);
    if (use->target == plan->inventory->scene && interned_beside(from, text) == old_name) {
        plan->needs_old_name = true;
        return true;
    }
    return fail_at(error, use->place,
                   "the path \"%s\" would not lead to its file in the copy, and cannot be "
                   "rewritten; make it relative, and keep it within the scene's folder",
                   use->text);
}

/* With `scene_place`, only the scene's uses, for a copy of it there. */
static bool mend_all(Plan *plan, const char *scene_place, GError **error)
{
    const Inventory *inventory = plan->inventory;
    for (guint i = 0; i < inventory->uses->len; i++) {
        const FileUse *use = &g_array_index(inventory->uses, FileUse, i);
        if ((!scene_place || use->base == inventory->scene) &&
            !mend(plan, use, scene_place ? scene_place : place_of(plan, use->base), error))
            return false;
    }
    return true;
}

static bool try_plan(Plan *plan, const GList *files, GError **error)
{
    for (const GList *file = files; file; file = file->next)
        if (!add_copy(plan, file->data, place_of(plan, file->data), error))
            return false;
    if (!keeps_tiled_projects(plan, files, error) || !keeps_map_names(plan, error) ||
        !mend_all(plan, NULL, error))
        return false;
    const char *old_name = moved(plan, plan->inventory->scene);
    return !plan->needs_old_name || (add_copy(plan, plan->inventory->scene, old_name, error) &&
                                     mend_all(plan, old_name, error));
}

static int compare_places(const void *a, const void *b, G_GNUC_UNUSED void *context)
{
    return strcmp(a, b);
}

GTree *arrange_project(const Inventory *inventory, GError **error)
{
    g_autoptr(GList) files = name_set_sorted(inventory->files);
    const char *home = interned(g_path_get_dirname(inventory->scene));
    const char *above = home;
    for (const GList *file = files; file; file = file->next)
        while (!path_below(above, file->data) && !g_str_equal(above, "/"))
            above = interned(g_path_get_dirname(above));

    /* The first arrangement's failure is reported, since its cause is the easiest to see. */
    g_autoptr(GError) first_failure = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(ARRANGEMENTS); i++) {
        g_autoptr(GTree) copies = g_tree_new_full(compare_places, NULL, NULL, copy_free);
        Plan plan = {inventory,
                     ARRANGEMENTS[i],
                     home,
                     above,
                     g_intern_static_string("original-" PROJECT_SCENE),
                     copies};
        if (try_plan(&plan, files, i == 0 ? &first_failure : NULL))
            return g_steal_pointer(&copies);
    }
    g_propagate_error(error, g_steal_pointer(&first_failure));
    return NULL;
}
