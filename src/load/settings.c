#include "load/settings.h"

#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "load/locate.h"

bool settings_is_file(const char *path)
{
    const char *slash = strrchr(path, '/');
    return strcmp(slash ? slash + 1 : path, SETTINGS_FILE) == 0;
}

/* The places where it may be, from the nearest to the furthest. */
static GPtrArray *places_above(const char *file)
{
    GPtrArray *places = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *whole = g_canonicalize_filename(file, NULL);
    g_autoptr(GString) way = g_string_new(SETTINGS_FILE);
    for (const char *slash = whole; (slash = strchr(slash, '/'));
         slash++, g_string_prepend(way, "../"))
        g_ptr_array_add(places, path_beside(file, way->str));
    return places;
}

char *settings_find(const char *folder, Root root)
{
    g_autofree char *inside = g_build_filename(folder, SETTINGS_FILE, NULL);
    g_autoptr(GPtrArray) places = places_above(inside);
    for (guint i = 0; i < places->len; i++)
        if (g_file_test(places->pdata[i], G_FILE_TEST_IS_REGULAR) &&
            root_allows(root, places->pdata[i]))
            return g_strdup(places->pdata[i]);
    return NULL;
}

/* Each place is asked of the cache, so that a window notices when a file appears there. */
const Element *settings_open(Loader *loader, const char *level)
{
    g_autoptr(GPtrArray) places = places_above(level);
    for (guint i = 0; i < places->len; i++) {
        if (!loader_finds(loader, places->pdata[i]))
            continue;
        const Element *root = loader_open_level(loader, places->pdata[i]);
        if (!root || (element_is(root, "project") && !root->is_from_json))
            return root;
        if (!element_is(root, "scene")) /* which may have any name */
            faults_warning(loader->faults, FAULT_WRONG_FILE, root->place,
                           "this is not read as settings, because its root is not <project>");
    }
    return NULL;
}

static bool path_matches(const Element *element, const char *path)
{
    const char *written = element_value(element, "path");
    if (!written)
        return false;
    g_autofree char *plain = locate_plain_path(written);
    g_autofree char *target = path_beside(element->place.file, plain);
    g_autofree char *pattern = path_from(element->place.file, target);
    g_autofree char *inside = g_strconcat(pattern, *pattern ? "/*" : "*", NULL);
    g_autofree char *relative = path_from(element->place.file, path);
    return text_matches(pattern, relative) || text_matches(inside, relative);
}

void settings_check_paths(Loader *loader, const Element *root)
{
    FOR_EACH_CHILD(child, root) {
        const Attribute *written =
            element_is(child, "levels") ? element_attribute(child, "path") : NULL;
        if (!written)
            continue;
        g_autofree char *plain = locate_plain_path(written->value);
        g_autofree char *path = path_beside(root->place.file, plain);
        char *star = strchr(path, '*');
        if (star) /* only the folders before it need be there */
            g_strlcpy(star, "x", 2);
        g_autofree char *needed = star ? g_path_get_dirname(path) : g_strdup(*path ? path : ".");
        if (asset_cache_allows(loader->assets, needed) && !g_file_test(needed, G_FILE_TEST_EXISTS))
            faults_warning(loader->faults, FAULT_MISSING_FILE, written->place,
                           "these settings apply to no level, because there is no %s", needed);
    }
}

bool settings_ignore(const Element *root, const char *path)
{
    for (const Element *child = root ? root->first_child : NULL; child; child = child->next)
        if (element_is(child, "ignore") && path_matches(child, path))
            return true;
    return false;
}

static void add_block(GPtrArray *elements, const Element *block)
{
    static const char *const adding_up[] = {"walk", "tag", "shape", "hide", "rule", NULL};
    for (guint i = elements->len; i-- > 0;) {
        const char *kind = ((const Element *)elements->pdata[i])->name;
        if (element_child(block, kind) && !g_strv_contains(adding_up, kind))
            g_ptr_array_remove_index(elements, i);
    }
    FOR_EACH_CHILD(child, block)
        if (!element_is(child, "levels") && !element_is(child, "ignore"))
            g_ptr_array_add(elements, (void *)child);
}

GPtrArray *settings_for_level(const Element *root, const char *level)
{
    GPtrArray *elements = g_ptr_array_new();
    if (!root)
        return elements;
    add_block(elements, root);
    FOR_EACH_CHILD(child, root)
        if (element_is(child, "levels") && path_matches(child, level))
            add_block(elements, child);
    return elements;
}

bool settings_have(const GPtrArray *elements, const char *kind)
{
    for (guint i = 0; i < elements->len; i++)
        if (element_is(elements->pdata[i], kind))
            return true;
    return false;
}

const Attribute *settings_value(const GPtrArray *elements, const char *kind, const char *name)
{
    for (guint i = elements->len; i-- > 0;)
        if (element_is(elements->pdata[i], kind) && element_attribute(elements->pdata[i], name))
            return element_attribute(elements->pdata[i], name);
    return NULL;
}
