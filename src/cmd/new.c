#include <string.h>

#include "base/text.h"
#include "cmd/command.h"
#include "project/games.h"
#include "project/new/new_project.h"

/* As it would be typed in a shell. */
static char *as_typed(const char *path)
{
    g_autofree char *word = g_strconcat(path[0] == '-' ? "./" : "", path, NULL);
    bool is_plain = !word[strspn(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "+-./_")];
    g_autofree char *quoted = is_plain ? g_strdup(word) : g_shell_quote(word);
    return text_printable(quoted);
}

static void print_next_steps(const char *folder)
{
    g_autofree char *typed = as_typed(folder);
    printf("Made a game in %s. Play it, and edit its " PROJECT_SCENE " while it runs:\n\n"
           "    diorama play %s\n\n"
           "\"diorama check %s\" lists its faults, and \"man diorama-scene\" explains the XML.\n",
           typed, typed, typed);
}

ExitStatus command_new(char **arguments)
{
    const char *game = NULL;
    const char *root = NULL;
    const GOptionEntry entries[] = {
        TEXT_OPTION("from", 0, &game, "Copy this game and all that it reads, not the starter",
                    PLAY_OPERAND),
        TEXT_OPTION("root", 0, &root, "Copy nothing from outside this folder", "DIR"),
        {0},
    };
    g_auto(Usage) usage = {"new", "DIR",
                           "  diorama new my-game\n"
                           "  diorama new my-snake --from snake\n"
                           "  diorama new my-copy --from levels/cave.xml\n\n"
                           "Starts a small game of your own in a folder, and overwrites nothing.",
                           entries};
    g_auto(GStrv) folders = usage_parse(&usage, arguments);
    if (!folders)
        return EXIT_USAGE;
    if (g_strv_length(folders) != 1 || !*folders[0])
        return usage_error(&usage, "new takes one folder");

    g_autoptr(GError) error = NULL;
    g_autofree char *scene = game ? games_resolve(game, root_for_publishing(root, game), &error)
                                  : games_find_starter(&error);
    if (!scene)
        return command_fail("cannot copy %s: %s", game ? game : "the starter", error->message);
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GTree) files = gather_project(scene, root, notes, &error);
    if (!files || !create_files(folders[0], files, &error))
        return command_fail("%s; nothing was changed", error->message);
    for (guint i = 0; i < notes->len; i++)
        console_say("%s", (const char *)notes->pdata[i]);
    print_next_steps(folders[0]);
    return EXIT_FINE;
}
