#include "app/keeper.h"

enum { DELAY_US = G_USEC_PER_SEC };

Keeper keeper_start(EventLog *log)
{
    return (Keeper){log, NULL, g_array_new(FALSE, FALSE, sizeof(Variable)), TIME_NEVER};
}

void keeper_release(Keeper *keeper)
{
    g_array_unref(keeper->unsaved);
    g_free(keeper->path);
}

/* A failure that lasts is told once. */
static void note_outcome(Keeper *keeper, bool has_worked, const char *warning)
{
    if (warning && (has_worked || !keeper->has_failed))
        event_log_say(keeper->log, "%s", warning);
    keeper->has_failed = !has_worked;
}

void keeper_open(Keeper *keeper, const char *scene_path, GArray *kept)
{
    keeper_write(keeper);
    g_clear_pointer(&keeper->path, g_free);
    g_array_set_size(keeper->unsaved, 0);
    if (!scene_path)
        return;
    g_autofree char *path = kept_path(scene_path);
    g_autofree char *warning = NULL;
    bool has_read = kept_read(path, kept, &warning);
    note_outcome(keeper, has_read, warning);
    if (has_read) /* or else play starts from nothing, and must not put that over the file */
        keeper->path = g_steal_pointer(&path);
}

void keeper_note(Keeper *keeper, Variable changed, int64_t now)
{
    variables_put(keeper->unsaved, changed);
    keeper->due = MIN(keeper->due, now + DELAY_US);
}

void keeper_write(Keeper *keeper)
{
    keeper->due = TIME_NEVER;
    if (!keeper->path || keeper->unsaved->len == 0)
        return;
    g_autofree char *warning = NULL;
    bool has_written = kept_write(keeper->path, keeper->unsaved, &warning);
    note_outcome(keeper, has_written, warning);
    if (has_written) /* or else the next change, or the end of the run, tries again */
        g_array_set_size(keeper->unsaved, 0);
}
