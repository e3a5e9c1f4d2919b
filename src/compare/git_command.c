#include "compare/git_command.h"

#include "base/error.h"

char *git_run(const char *folder, const char *const *arguments, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (const char *const *word = GIT_ARGUMENTS("git", "-c", "core.quotePath=false"); *word;
         word++)
        g_strv_builder_add(builder, *word);
    for (; *arguments; arguments++)
        g_strv_builder_add(builder, *arguments);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    g_autofree char *printed = NULL;
    g_autofree char *complaint = NULL;
    int status = 0;
    if (!g_spawn_sync(folder, command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &printed, &complaint,
                      &status, error))
        return NULL;
    if (status == 0)
        return g_steal_pointer(&printed);
    fail(error, "git says: %s", g_strchomp(complaint));
    return NULL;
}
