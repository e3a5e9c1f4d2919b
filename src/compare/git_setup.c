#include "compare/git_setup.h"

#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/output.h"
#include "base/system.h"
#include "base/text.h"
#include "compare/git_command.h"
#include "load/recognise.h"

#define DRIVER "diorama"
#define MERGE_ARGUMENTS " merge --output %%A --path %%P"

bool git_setup_is_possible(const char *folder, GError **error)
{
    g_autofree char *top = git_run(folder, GIT_ARGUMENTS("rev-parse", "--show-toplevel"), error);
    return top != NULL;
}

/* Plain `diorama` if that is this very program, so that an upgrade changes nothing. */
static char *own_command(void)
{
    g_autofree char *self = system_program_path();
    g_autofree char *found = g_find_program_in_path("diorama");
    return !self || (found && file_is_same(found, self)) ? g_strdup("diorama")
                                                         : g_shell_quote(self);
}

/* After trouble, git's own merge leaves its markers, so that their edits are not out of sight. An
 * inner merge, which makes the base of a criss-cross merge, must not take a side. */
static bool configure(const char *folder, GError **error)
{
    g_autofree char *program = own_command();
    g_autofree char *escaped = text_replace(program, "%", "%%");
    g_autofree char *diff = g_strconcat(program, " diff --git --root . --", NULL);
    g_autofree char *merge = g_strdup_printf(
        "%s" MERGE_ARGUMENTS " -- %%O %%A %%B || "
        "{ test $? = 1 || git merge-file -L ours -L base -L theirs %%A %%O %%B; false; }",
        escaped);
    g_autofree char *inner = g_strdup_printf(
        "%s" MERGE_ARGUMENTS " --prefer base -- %%O %%A %%B 2>/dev/null || cp %%O %%A", escaped);
    const char *settings[][2] = {
        {"diff." DRIVER ".command", diff},
        {"merge." DRIVER ".name", "Diorama's merge of levels"},
        {"merge." DRIVER ".driver", merge},
        {"merge." DRIVER ".recursive", DRIVER "-base"},
        {"merge." DRIVER "-base.driver", inner},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        g_autofree char *printed = git_run(
            folder,
            GIT_ARGUMENTS("config", "--local", "--replace-all", settings[i][0], settings[i][1]),
            error);
        if (!printed)
            return false;
    }
    return true;
}

/* A line of .gitattributes, with a path that it matches. */
typedef struct {
    char *pattern, *sample;
} Pattern;

static void clear_pattern(void *pattern)
{
    g_free(((Pattern *)pattern)->pattern);
    g_free(((Pattern *)pattern)->sample);
}

/* `start` is taken letter for letter, and `ending` as a pattern. */
static void add_pattern(GArray *patterns, const char *start, const char *ending, const char *sample)
{
    GString *text = g_string_new(NULL);
    for (const char *at = start; *at; at++) {
        if (strchr("*?[\\", *at))
            g_string_append_c(text, '\\');
        if (*at == ' ')
            g_string_append(text, "[[:space:]]");
        else
            g_string_append_c(text, *at);
    }
    Pattern pattern = {g_string_free(g_string_append(text, ending), FALSE), g_strdup(sample)};
    for (guint i = 0; i < patterns->len; i++) {
        if (strcmp(g_array_index(patterns, Pattern, i).pattern, pattern.pattern) == 0) {
            clear_pattern(&pattern);
            return;
        }
    }
    g_array_append_val(patterns, pattern);
}

static bool is_an_editors_file(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    Recognition file = recognise(path);
    return (file.role == FILE_LEVEL || file.role == FILE_LEVEL_PART) && !file.is_like_a_scene;
}

/* Other programs use these endings too, so a pattern covers only a folder that has no such file. */
static bool add_shared_ending(const char *folder, const char *ending, GArray *patterns,
                              GError **error)
{
    g_autofree char *wildcard = g_strconcat("*", ending, NULL);
    g_autofree char *listing = git_run(
        folder,
        GIT_ARGUMENTS("ls-files", "--cached", "--others", "--exclude-standard", "--", wildcard),
        error);
    if (!listing)
        return false;
    g_autoptr(GPtrArray) levels = g_ptr_array_new();
    g_autoptr(GHashTable) mixed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (char *rest = listing, *name; (name = strsep(&rest, "\n")) && *name;) {
        if (is_an_editors_file(folder, name))
            g_ptr_array_add(levels, name);
        else
            g_hash_table_add(mixed, g_path_get_dirname(name));
    }
    if (strcmp(ending, ".tsx") == 0 && g_hash_table_size(mixed) == 0) {
        add_pattern(patterns, "", wildcard, "a.tsx");
        return true;
    }
    for (guint i = 0; i < levels->len; i++) {
        const char *name = levels->pdata[i];
        g_autofree char *own_folder = g_path_get_dirname(name);
        g_autofree char *start = g_strconcat("/", name, NULL);
        bool is_alone = g_hash_table_contains(mixed, own_folder) || !strchr(name, '/');
        if (!is_alone)
            strrchr(start, '/')[1] = '\0';
        add_pattern(patterns, start, is_alone ? "" : wildcard, name);
    }
    return true;
}

static bool find_patterns(const char *folder, GArray *patterns, GError **error)
{
    static const char *const OWN[] = {"a.tmx", "a.tmj",   "a.tsj",  "a.tx",
                                      "a.tj",  "a.world", "a.ldtk", "a.ldtkl"};
    for (size_t i = 0; i < G_N_ELEMENTS(OWN); i++) {
        g_autofree char *wildcard = g_strconcat("*", strchr(OWN[i], '.'), NULL);
        add_pattern(patterns, "", wildcard, OWN[i]);
    }
    return add_shared_ending(folder, ".tsx", patterns, error) &&
           add_shared_ending(folder, ".json", patterns, error) &&
           add_shared_ending(folder, ".xml", patterns, error);
}

/* Appends the line that the pattern still needs, if any. */
static bool append_line(const char *folder, const Pattern *pattern, GString *lines,
                        GPtrArray *notes, GError **error)
{
    g_autoptr(GString) missing = g_string_new(NULL);
    for (const char *const *name = (const char *[]){"diff", "merge", NULL}; *name; name++) {
        g_autofree char *answer =
            git_run(folder, GIT_ARGUMENTS("check-attr", *name, "--", pattern->sample), error);
        if (!answer)
            return false;
        const char *space = strrchr(g_strchomp(answer), ' ');
        const char *value = space ? space + 1 : answer;
        if (strcmp(value, "unspecified") == 0)
            g_string_append_printf(missing, " %s=" DRIVER, *name);
        else if (strcmp(value, DRIVER) != 0)
            g_ptr_array_add(notes, g_strdup_printf("Left %s alone for %s: its attribute is %s.",
                                                   pattern->pattern, *name, value));
    }
    if (missing->len > 0)
        g_string_append_printf(lines, "%-7s%s\n", pattern->pattern, missing->str);
    return true;
}

static bool append_to_file(const char *path, const char *lines, GError **error)
{
    if (g_file_test(path, G_FILE_TEST_IS_SYMLINK))
        return fail(error, "%s is a symbolic link, which git does not follow", path);
    g_autoptr(GBytes) old = g_file_test(path, G_FILE_TEST_EXISTS)
                                ? file_read(path, READ_AS_IS, error)
                                : g_bytes_new(NULL, 0);
    if (!old) {
        g_prefix_error(error, "cannot read %s: ", path);
        return false;
    }
    g_autoptr(Output) output = output_open(path, OUTPUT_OVER_INPUT, error);
    if (!output)
        return false;
    size_t size = 0;
    const char *data = g_bytes_get_data(old, &size);
    output_write(output, data, size);
    output_write(output, "\n", size > 0 && data[size - 1] != '\n');
    output_write(output, lines, strlen(lines));
    return output_commit(output, error);
}

bool git_setup(const char *folder, GPtrArray *notes, GError **error)
{
    g_autoptr(GArray) patterns = g_array_new(FALSE, FALSE, sizeof(Pattern));
    g_array_set_clear_func(patterns, clear_pattern);
    g_autoptr(GString) lines = g_string_new(NULL);
    if (!find_patterns(folder, patterns, error))
        return false;
    for (guint i = 0; i < patterns->len; i++)
        if (!append_line(folder, &g_array_index(patterns, Pattern, i), lines, notes, error))
            return false;
    g_autofree char *path = g_build_filename(folder, ".gitattributes", NULL);
    if ((lines->len > 0 && !append_to_file(path, lines->str, error)) || !configure(folder, error))
        return false;
    g_ptr_array_add(notes,
                    g_strdup("In this clone, git now shows and merges levels with Diorama."));
    if (lines->len > 0)
        g_ptr_array_add(
            notes, g_strdup_printf("Commit %s, and run this again in each other clone.", path));
    return true;
}
