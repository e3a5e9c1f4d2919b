#include "project/catalogue.h"

#include <string.h>

#include "base/folder.h"
#include "base/path.h"
#include "base/text.h"
#include "load/find_levels.h"
#include "load/formats.h"
#include "load/locate.h"
#include "load/recognise.h"
#include "load/settings.h"
#include "project/guess/words.h"
#include "project/map_property.h"
#include "project/name_set.h"

enum { MOST_IN_SUBFOLDERS = 3000, MOST_FOLDERS_UP = 3 };

struct Catalogue {
    const char *folder;
    Root root;
    GPtrArray *levels;
    GHashTable *by_stem;    /* for each in lower case, a GPtrArray of paths */
    GHashTable *by_number;  /* the same for the number that ends a stem */
    GHashTable *extensions; /* the set of each Extension that a level here has */

    /* For each property that was asked about, a GPtrArray of paths for each of its values. */
    GHashTable *by_property;
    GMutex lock; /* of by_property */
};

static bool is_folder_of_levels(const char *folder)
{
    g_autofree char *whole = g_canonicalize_filename(folder, NULL);
    g_autofree char *name = g_path_get_basename(whole);
    return words_are(name, "map, level, tmx, tiled, tilemap, tile map, world, room, stage");
}

char *catalogue_folder_of(const char *path, Root root, bool *has_settings)
{
    g_autofree char *own =
        g_file_test(path, G_FILE_TEST_IS_DIR) ? g_strdup(path) : g_path_get_dirname(path);
    g_autofree char *settings = settings_find(own, root);
    *has_settings = settings != NULL;
    if (settings)
        return g_path_get_dirname(settings);
    g_autofree char *inside = g_build_filename(own, "x", NULL);
    static const char *const above[] = {"../x", "../../x"};
    for (size_t i = 0; !is_folder_of_levels(own) && i < G_N_ELEMENTS(above); i++) {
        g_autofree char *beside = path_beside(inside, above[i]);
        g_autofree char *folder = g_path_get_dirname(beside);
        if (is_folder_of_levels(folder) && root_allows(root, beside))
            return g_steal_pointer(&folder);
    }
    return g_steal_pointer(&own);
}

/* The length of the text without an ending that a level or an export of one could have. */
static size_t length_without_ending(const char *text)
{
    const Extension *extension = extension_of(text);
    if (extension && extension->is_door_target)
        return strlen(text) - strlen(extension->text);
    return strlen(text) - (path_has_extension(text, ".lua") ? strlen(".lua") : 0);
}

static const char *after_folders(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\')
        name--;
    return name;
}

/* In lower case, without folders and ending. The caller frees it. */
static char *stem_of(const char *path)
{
    const char *name = after_folders(path);
    g_autofree char *stem = g_strndup(name, length_without_ending(name));
    return g_str_is_ascii(stem) ? g_ascii_strdown(stem, -1) : path_fold_name(stem);
}

/* The digits that end it, without leading zeros; empty if there are none. */
static const char *number_of(const char *stem)
{
    const char *start = stem + strlen(stem);
    while (start > stem && g_ascii_isdigit(start[-1]))
        start--;
    while (start[0] == '0' && start[1])
        start++;
    return start;
}

static GHashTable *index_create(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                 (GDestroyNotify)g_ptr_array_unref);
}

static void list_under(GHashTable *table, const char *key, const char *path)
{
    if (!g_hash_table_contains(table, key))
        g_hash_table_insert(table, g_strdup(key), g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(table, key), (void *)path);
}

static void add_level(Catalogue *catalogue, const char *path)
{
    g_autofree char *stem = stem_of(path);
    g_ptr_array_add(catalogue->levels, (void *)path);
    list_under(catalogue->by_stem, stem, path);
    if (*number_of(stem))
        list_under(catalogue->by_number, number_of(stem), path);
    g_hash_table_add(catalogue->extensions, (void *)extension_of(path));
}

Catalogue *catalogue_create(const char *folder, bool is_whole, const AssetCache *assets)
{
    Catalogue *catalogue = g_new0(Catalogue, 1);
    catalogue->folder = g_intern_string(folder);
    catalogue->root = asset_cache_root(assets);
    catalogue->levels = g_ptr_array_new();
    catalogue->by_stem = index_create();
    catalogue->by_number = index_create();
    g_mutex_init(&catalogue->lock);
    catalogue->by_property =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref);
    catalogue->extensions = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Faults) doubts = faults_create();
    LevelSearch search = {.paths = paths,
                          .doubts = doubts,
                          .most_in_subfolders = is_whole ? 0 : MOST_IN_SUBFOLDERS,
                          .root = catalogue->root,
                          .keeps_to_root = true};
    find_levels(folder, &search, NULL);
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        if (!path_has_extension(path, ".world") &&
            !(path_has_extension(path, ".xml") && recognise(path).is_like_a_scene))
            add_level(catalogue, g_intern_string(path + (g_str_has_prefix(path, "./") ? 2 : 0)));
    }
    return catalogue;
}

void catalogue_free(Catalogue *catalogue)
{
    if (!catalogue)
        return;
    g_ptr_array_unref(catalogue->levels);
    g_hash_table_unref(catalogue->extensions);
    g_hash_table_unref(catalogue->by_stem);
    g_hash_table_unref(catalogue->by_number);
    g_hash_table_unref(catalogue->by_property);
    g_mutex_clear(&catalogue->lock);
    g_free(catalogue);
}

const char *catalogue_folder(const Catalogue *catalogue)
{
    return catalogue->folder;
}

const GPtrArray *catalogue_levels(const Catalogue *catalogue)
{
    return catalogue->levels;
}

const char *catalogue_ending_of(const Catalogue *catalogue, const char *text)
{
    const Extension *extension = extension_of(text);
    if (!extension || !extension->is_door_target || strlen(text) == strlen(extension->text))
        return NULL;
    return !extension_is_shared(extension) ||
                   g_hash_table_contains(catalogue->extensions, extension)
               ? extension->text
               : NULL;
}

static size_t common_start(const char *a, const char *b)
{
    size_t length = 0;
    while (a[length] && a[length] == b[length])
        length++;
    return length;
}

/* How many of the folders just above the file the two paths have in common. */
static size_t common_last_folders(const char *a, const char *b)
{
    g_auto(GStrv) parts_of_a = g_strsplit(a, "/", -1);
    g_auto(GStrv) parts_of_b = g_strsplit(b, "/", -1);
    size_t length_of_a = g_strv_length(parts_of_a);
    size_t length_of_b = g_strv_length(parts_of_b);
    size_t count = 0;
    while (count + 2 <= MIN(length_of_a, length_of_b) &&
           g_ascii_strcasecmp(parts_of_a[length_of_a - 2 - count],
                              parts_of_b[length_of_b - 2 - count]) == 0)
        count++;
    return count;
}

/* Of several levels of one stem, the best is the one to which the text is a path from `from`. Next
 * comes the one whose folders end as the text's do, then the one in the folder nearest `from`, and
 * then the one with the same ending as `from`. */
static const char *best_of(const GPtrArray *paths, const char *from, const char *text)
{
    if (paths->len == 1)
        return paths->pdata[0];
    g_autofree char *plain = locate_plain_path(text);
    g_autofree char *beside = path_beside(from, plain);
    g_autofree char *exact = g_canonicalize_filename(beside, NULL);
    g_autofree char *here = g_canonicalize_filename(from, NULL);
    exact[length_without_ending(exact)] = '\0';
    const char *best = NULL;
    size_t most = 0;
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *path = g_canonicalize_filename(paths->pdata[i], NULL);
        bool is_exact =
            g_str_has_prefix(path, exact) && length_without_ending(path) == strlen(exact);
        size_t score = is_exact ? PATH_MAX : common_last_folders(path, plain);
        score = score * PATH_MAX + common_start(path, here);
        score = score * 2 + path_has_extension(path, from + length_without_ending(from));
        if (!best || score > most) {
            best = paths->pdata[i];
            most = score;
        }
    }
    return best;
}

/* A level that the catalogue lacks, as it lies outside the folder or is ignored. */
static const char *find_on_disk(const Catalogue *catalogue, const char *from, const char *text)
{
    g_autofree char *plain = locate_plain_path(text);
    g_autoptr(GString) way = g_string_new(plain);
    if (!catalogue_ending_of(catalogue, plain))
        g_string_append(way, from + length_without_ending(from));
    for (int up = 0; up <= MOST_FOLDERS_UP; up++, g_string_prepend(way, "../")) {
        g_autofree char *path = path_beside(from, way->str);
        if (root_allows(catalogue->root, path) && g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
            recognise(path).role == FILE_LEVEL)
            return g_intern_string(path);
    }
    return NULL;
}

bool catalogue_has_stem(const Catalogue *catalogue, const char *name)
{
    g_autofree char *stem = stem_of(name);
    return g_hash_table_contains(catalogue->by_stem, stem);
}

static const char *find_by_name(const Catalogue *catalogue, const char *from, const char *text)
{
    g_autofree char *stem = stem_of(text);
    const GPtrArray *paths = g_hash_table_lookup(catalogue->by_stem, stem);
    bool has_ending = catalogue_ending_of(catalogue, text) != NULL;
    bool is_path = strpbrk(text, "/\\") && (has_ending || !strchr(stem, '.'));
    const char *on_disk =
        is_path || (!paths && has_ending) ? find_on_disk(catalogue, from, text) : NULL;
    return on_disk || !paths ? on_disk : best_of(paths, from, text);
}

static const char *find_by_number(const Catalogue *catalogue, const char *text)
{
    if (!*text || text[strspn(text, G_CSET_DIGITS)])
        return NULL;
    const GPtrArray *paths = g_hash_table_lookup(catalogue->by_number, number_of(text));
    return paths && paths->len == 1 ? paths->pdata[0] : NULL;
}

/* What follows the "to" of a text such as toCave or to_cave; or NULL. */
static const char *after_to(const char *text)
{
    if (!g_str_has_prefix(text, "to") || !text[2])
        return NULL;
    if (g_ascii_isupper(text[2]))
        return text + 2;
    return strchr(" _-", text[2]) ? text + 3 : NULL;
}

/* The maps are read the first time that a property is asked about. */
static GHashTable *index_by_property(const Catalogue *catalogue, const char *name)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new((GMutex *)&catalogue->lock);
    GHashTable *index = g_hash_table_lookup(catalogue->by_property, name);
    if (index)
        return index;
    index = index_create();
    g_hash_table_insert(catalogue->by_property, g_strdup(name), index);
    for (guint i = 0; i < catalogue->levels->len; i++) {
        const char *path = catalogue->levels->pdata[i];
        g_autofree char *value =
            path_has_extension(path, ".ldtk") ? NULL : map_property_read(path, name);
        if (value)
            list_under(index, value, path);
    }
    return index;
}

const char *catalogue_find(const Catalogue *catalogue, const char *from, const char *text,
                           const char *named_by)
{
    if (named_by) {
        const GPtrArray *paths = g_hash_table_lookup(index_by_property(catalogue, named_by), text);
        return paths ? best_of(paths, from, text) : NULL;
    }
    const char *path = find_by_name(catalogue, from, text);
    if (!path && after_to(text)) {
        text = after_to(text);
        path = find_by_name(catalogue, from, text);
    }
    return path ? path : find_by_number(catalogue, text);
}

/* Adds the text with each level's name that is near the name at `start`, in its place. */
static void add_respellings(const GPtrArray *levels, const char *text, const char *start,
                            GPtrArray *respellings)
{
    const char *ending = text + length_without_ending(text);
    g_autofree char *written = g_strndup(start, (size_t)MAX(ending - start, 0));
    for (guint i = 0; i < levels->len; i++) {
        g_autofree char *name = g_path_get_basename(levels->pdata[i]);
        name[length_without_ending(name)] = '\0';
        if (start == after_to(text) && g_ascii_isupper(text[2]))
            *name = g_ascii_toupper(*name);
        g_autofree char *hint = text_suggestion(written, (const char *[]){name, NULL});
        if (*hint)
            g_ptr_array_add(respellings,
                            g_strdup_printf("%.*s%s%s", (int)(start - text), text, name, ending));
    }
}

/* The levels whose folders end most as the text's do. */
static GPtrArray *levels_in_folder_of(const Catalogue *catalogue, const char *text)
{
    g_autofree char *plain = locate_plain_path(text);
    GPtrArray *levels = g_ptr_array_new();
    size_t most = 0;
    for (guint i = 0; i < catalogue->levels->len; i++) {
        g_autofree char *path = g_canonicalize_filename(catalogue->levels->pdata[i], NULL);
        size_t common = common_last_folders(path, plain);
        if (common > most)
            g_ptr_array_set_size(levels, 0);
        most = MAX(most, common);
        if (common == most)
            g_ptr_array_add(levels, catalogue->levels->pdata[i]);
    }
    return levels;
}

/* The game may need the text's folders and its ending, so only the name between them changes. */
char *catalogue_hint(const Catalogue *catalogue, const char *text, const char *named_by)
{
    if (named_by)
        return name_set_suggest(index_by_property(catalogue, named_by), text);
    g_autoptr(GPtrArray) levels = levels_in_folder_of(catalogue, text);
    g_autoptr(GPtrArray) respellings = g_ptr_array_new_with_free_func(g_free);
    add_respellings(levels, text, after_folders(text), respellings);
    if (after_to(text) && after_folders(text) == text)
        add_respellings(levels, text, after_to(text), respellings);
    g_ptr_array_add(respellings, NULL);
    return text_suggestion(text, (const char *const *)respellings->pdata);
}
