#include "compare/git.h"

#include <string.h>

#include "base/console.h"
#include "base/path.h"
#include "compare/git_command.h"

/* The arguments of a diff driver; see GIT_EXTERNAL_DIFF in git(1). */
enum { PATH, OLD_FILE, OLD_HASH, OLD_MODE, NEW_FILE, NEW_HASH, NEW_MODE, NEW_PATH };

static bool exists(const char *path)
{
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

/* "a/b/" if `whole` is "a/b/" followed by `path`, interned. NULL if it does not end so. */
static const char *prefix_in(const char *whole, const char *path)
{
    g_autofree char *ending = g_strconcat("/", path, NULL);
    g_autofree char *prefix =
        g_str_has_suffix(whole, ending) ? g_strndup(whole, strlen(whole) - strlen(path)) : NULL;
    return g_intern_string(prefix);
}

/* Searches git's index for a folder that holds `path` with the hash of either version. Returns ""
 * for the top of the work tree, or NULL. A file that still has the old bytes on disk has not
 * changed, so it is not the one meant. */
static const char *prefix_in_index(char **operands, const char *path)
{
    g_autofree char *below = g_strconcat("*/", path, NULL);
    g_autofree char *listing =
        git_run(NULL, GIT_ARGUMENTS("ls-files", "--stage", "--", path, below), NULL);
    if (!listing)
        return NULL;
    const char *found = NULL;
    for (char *rest = listing, *line; (line = strsep(&rest, "\n"));) {
        g_auto(GStrv) fields = g_strsplit_set(line, " \t", 4); /* mode, hash, stage and path */
        if (g_strv_length(fields) < 4)
            continue;
        bool is_old = strcmp(fields[1], operands[OLD_HASH]) == 0;
        if (!is_old && strcmp(fields[1], operands[NEW_HASH]) != 0)
            continue;
        if (strcmp(fields[3], path) == 0)
            return "";
        const char *prefix = prefix_in(fields[3], path);
        bool is_better = !found || g_strcmp0(prefix, g_getenv("GIT_PREFIX")) == 0;
        if (prefix && is_better && !(is_old && have_same_bytes(fields[3], operands[OLD_FILE])))
            found = prefix;
    }
    return found;
}

/* With --relative, git runs a driver at the top of the work tree, but strips a leading folder from
 * each path without saying so. Returns that folder, or "" if none was stripped. */
static const char *stripped_prefix(char **operands, const char *path)
{
    const char *working = g_getenv("GIT_PREFIX"); /* the folder where git was started */
    bool is_in_subfolder = working && *working;
    if (!g_getenv("GIT_DIFF_PATH_TOTAL") || (!is_in_subfolder && exists(path)))
        return "";
    const char *prefix =
        g_path_is_absolute(operands[NEW_FILE]) ? NULL : prefix_in(operands[NEW_FILE], path);
    if (!prefix)
        prefix = prefix_in_index(operands, path);
    if (prefix || !is_in_subfolder || exists(path))
        return prefix ? prefix : "";
    g_autofree char *whole = g_strconcat(working, path, NULL);
    g_autofree char *folder = g_path_get_dirname(whole);
    return exists(whole) || (!g_str_has_prefix(path, working) && exists(folder)) ? working : "";
}

static void restore_prefix(Version *version, const char *prefix)
{
    g_autofree char *whole = g_strconcat(prefix, version->name, NULL);
    version->path = g_intern_string(whole);
}

static void take_driver_arguments(char **operands, Version *before, Version *after)
{
    *before = version_at(operands[PATH], operands[OLD_FILE], operands[OLD_MODE]);
    *after = version_at(operands[operands[NEW_PATH] ? NEW_PATH : PATH], operands[NEW_FILE],
                        operands[NEW_MODE]);
    const char *prefix = stripped_prefix(operands, after->name);
    restore_prefix(before, prefix);
    restore_prefix(after, prefix);
    /* Git before 2.40 looks for the work tree's file at the stripped path, and so misses it. */
    bool is_misplaced = *prefix && (!after->content || strcmp(after->content, after->name) == 0);
    if (is_misplaced)
        after->content = exists(after->path) ? after->path : NULL;
}

bool versions_from_git(char **operands, Version *before, Version *after)
{
    guint count = g_strv_length(operands);
    const char *base = g_getenv("BASE"); /* where "git difftool -x" leaves the path */
    if (count >= 7 && count <= 9) {
        take_driver_arguments(operands, before, after);
    } else if (count == 3 || (count == 2 && base && *base)) {
        const char *path = count == 3 ? operands[0] : base;
        *before = version_at(path, operands[count - 2], NULL);
        *after = version_at(path, operands[count - 1], NULL);
    } else {
        return versions_from_paths(operands, before, after);
    }
    return true;
}

/* Three operands come from a user's own script, which deals with each picture before the next. */
bool git_has_more_files(char **operands)
{
    const char *total = g_getenv("GIT_DIFF_PATH_TOTAL");
    return total && strcmp(total, "1") != 0 && g_strv_length(operands) != 3;
}

bool git_wants_colour(void)
{
    if (console_forbids_colour())
        return false;
    const char *is_terminal = console_wants_colour() ? "true" : "false";
    g_autofree char *answer =
        git_run(NULL, GIT_ARGUMENTS("config", "--get-colorbool", "color.diff", is_terminal), NULL);
    return answer && g_str_has_prefix(answer, "true");
}

char *git_picture_path(const char *output, const char *ending, const char *level,
                       bool is_one_of_many)
{
    bool has_ending = path_has_extension(output, ending);
    if (!is_one_of_many && !g_file_test(output, G_FILE_TEST_IS_DIR))
        return g_strdup(output);
    g_autofree char *folder = g_strndup(output, strlen(output) - (has_ending ? strlen(ending) : 0));
    g_autofree char *inside = g_canonicalize_filename(level, "/"); /* so that .. cannot lead out */
    g_autofree char *name = g_strconcat(inside + 1, ending, NULL);
    return g_build_filename(folder, name, NULL);
}
