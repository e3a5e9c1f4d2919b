#include "load/find_levels.h"

#include <errno.h>
#include <unistd.h>

#include "base/error.h"
#include "base/folder.h"
#include "load/formats.h"
#include "load/recognise.h"
#include "load/settings.h"

/* LDtk knows a backup by its folder's name alone, wherever the project keeps them. */
static bool is_ldtk_backup(const char *path)
{
    return g_regex_match_simple("_\\d{4}-\\d\\d-\\d\\d_\\d\\d-\\d\\d-\\d\\d(_crash)?/[^/]*$", path,
                                G_REGEX_RAW, 0);
}

static void consider(const char *path, bool is_below_operand, const LevelSearch *search)
{
    if (search->keeps_to_root && !root_allows(search->root, path))
        return;
    Recognition found = recognise(path);
    if (found.is_of_ldtk && is_below_operand && is_ldtk_backup(path))
        return;
    if (found.role == FILE_LEVEL || (found.role == FILE_LEVEL_PART && search->takes_parts))
        g_ptr_array_add(search->paths, g_strdup(path));
    else if (found.role == FILE_IN_DOUBT)
        faults_warning(search->doubts, FAULT_POSSIBLE_LEVEL, (Place){g_intern_string(path)},
                       "this may be a level, but %s, so it is left out", found.doubt);
}

/* NULL if it cannot be read. Its faults are reported when a level is loaded. */
static Document *read_settings(const char *path)
{
    g_autoptr(GBytes) content = path ? file_read(path, READ_AS_IS, NULL) : NULL;
    return content ? format_parse(content, path) : NULL;
}

typedef struct {
    const LevelSearch *search;
    int names_seen; /* in subfolders */
} FolderSearch;

static bool search_folder(FolderSearch *state, const char *folder, bool is_below_operand,
                          const Element *settings, GError **error)
{
    const LevelSearch *search = state->search;
    if (access(folder, R_OK | X_OK) != 0)
        return fail(error, "cannot look into %s: %s", folder, g_strerror(errno));
    g_auto(GStrv) names = folder_list(folder, "");
    bool has_own = !is_below_operand || g_strv_contains((const char *const *)names, SETTINGS_FILE);
    g_autofree char *settings_path = has_own ? settings_find(folder, search->root) : NULL;
    g_autoptr(Document) own = read_settings(settings_path);
    settings = own ? own->root : settings;
    if (!is_below_operand && settings_ignore(settings, folder)) /* but the user has asked for it */
        settings = NULL;

    bool is_whole = true;
    for (char **name = names; *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        if (is_below_operand && search->most_in_subfolders > 0 &&
            ++state->names_seen > search->most_in_subfolders)
            break;
        if (settings_ignore(settings, path))
            continue;
        if (!g_file_test(path, G_FILE_TEST_IS_DIR))
            consider(path, is_below_operand, search);
        else if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK)) /* go on past an unreadable folder */
            is_whole &= search_folder(state, path, true, settings, is_whole ? error : NULL);
    }
    return is_whole;
}

bool find_levels(const char *operand, const LevelSearch *search, GError **error)
{
    GPtrArray *paths = search->paths;
    if (!g_file_test(operand, G_FILE_TEST_IS_DIR)) {
        g_ptr_array_add(paths, g_strdup(operand));
        return true;
    }
    guint before = paths->len;
    return search_folder(&(FolderSearch){search}, operand, false, NULL, error) &&
           (paths->len > before || fail(error, "there are no levels in %s", operand));
}
