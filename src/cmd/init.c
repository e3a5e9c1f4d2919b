#include <string.h>

#include "base/text.h"
#include "cmd/command.h"
#include "compare/git_setup.h"
#include "load/find_levels.h"
#include "load/recognise.h"
#include "load/settings.h"
#include "project/new/new_project.h"
#include "project/settings_draft.h"

static ExitStatus write_settings(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, SETTINGS_FILE, NULL);
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
        return command_fail("%s is not a folder", folder);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return command_fail("%s exists already; nothing was changed", path);
    g_autofree char *above = settings_find(folder, root_given(NULL));
    g_autoptr(GError) error = NULL;
    g_autofree char *text = settings_draft(folder, &error);
    if (!text)
        return command_fail("%s", error->message);
    g_autoptr(GTree) files = g_tree_new((GCompareFunc)strcmp);
    g_autoptr(GBytes) content = g_bytes_new_static(text, strlen(text));
    g_tree_insert(files, (char *)SETTINGS_FILE, content);
    if (!create_files(folder, files, &error))
        return command_fail("%s; nothing was changed", error->message);
    g_autofree char *printable = text_printable(path);
    printf("Wrote what Diorama guesses to %s. Correct it while a level is open.\n", printable);
    if (above) {
        g_autofree char *other = text_printable(above);
        printf("It takes the place of %s for these levels, rules and all.\n", other);
    }
    return command_flush();
}

static bool has_levels(const char *folder)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Faults) doubts = faults_create();
    find_levels(folder, &(LevelSearch){.paths = paths, .doubts = doubts}, NULL);
    for (guint i = 0; i < paths->len; i++)
        if (!recognise(paths->pdata[i]).is_like_a_scene)
            return true;
    return false;
}

/* Each clone needs this once, so settings that are there already are no fault. */
static ExitStatus set_up_git(const char *folder)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *settings = settings_find(folder, root_given(NULL));
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
        return command_fail("%s is not a folder", folder);
    if (!git_setup_is_possible(folder, &error))
        return command_fail("%s; nothing was changed", error->message);
    if (!settings && has_levels(folder) && write_settings(folder) != EXIT_FINE)
        return EXIT_FAULT;
    if (!git_setup(folder, notes, &error))
        return command_fail("%s", error->message);
    for (guint i = 0; i < notes->len; i++)
        console_print("%s", (const char *)notes->pdata[i]);
    return command_flush();
}

ExitStatus command_init(char **arguments)
{
    gboolean sets_up_git = false;
    const GOptionEntry entries[] = {
        FLAG_OPTION("git", &sets_up_git, "Also have git show and merge the levels with Diorama"),
        {0},
    };
    g_auto(Usage) usage = {"init", "[DIR]",
                           "  diorama init maps/\n\n"
                           "Writes what Diorama guesses about a folder's levels into " SETTINGS_FILE
                           " there,\nfor you to correct. It overwrites nothing.",
                           entries};
    g_auto(GStrv) folders = usage_parse(&usage, arguments);
    if (!folders)
        return EXIT_USAGE;
    if (g_strv_length(folders) > 1)
        return usage_error(&usage, "init takes one folder");
    return (sets_up_git ? set_up_git : write_settings)(folders[0] ? folders[0] : ".");
}
