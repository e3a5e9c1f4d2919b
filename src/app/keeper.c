#include "app/keeper.h"

enum { DELAY_US = G_USEC_PER_SEC };

Keeper keeper_start(EventLog *log)
{
    return (Keeper){log, NULL, {variables_create()}, TIME_NEVER};
}

void keeper_release(Keeper *keeper)
{
    g_array_unref(keeper->unsaved.variables);
    g_free(keeper->path);
}

/* A failure that lasts is told once. */
static void note_outcome(Keeper *keeper, bool has_worked, const char *warning)
{
    if (warning && (has_worked || !keeper->has_failed))
        event_log_say(keeper->log, "%s", warning);
    keeper->has_failed = !has_worked;
}

static void clear_unsaved(Keeper *keeper)
{
    keeper->unsaved = (KeptChanges){g_array_set_size(keeper->unsaved.variables, 0)};
}

void keeper_close(Keeper *keeper)
{
    keeper_write(keeper);
    g_clear_pointer(&keeper->path, g_free);
    clear_unsaved(keeper);
}

/* A game that has just been given an id takes over what was kept under its path. */
void keeper_open(Keeper *keeper, const char *scene_path, const char *id, GArray *kept)
{
    keeper_close(keeper);
    g_autofree char *by_path = kept_path(scene_path);
    g_autofree char *path = id ? kept_path_of_game(id) : g_strdup(by_path);
    bool takes_over = id && !g_file_test(path, G_FILE_TEST_EXISTS);
    g_autofree char *warning = NULL;
    bool has_read = kept_read(takes_over ? by_path : path, kept, &warning);
    note_outcome(keeper, has_read, warning);
    if (!has_read) /* play starts from nothing, and must not put that over the file */
        return;
    keeper->path = g_steal_pointer(&path);
    for (guint i = 0; takes_over && i < kept->len; i++)
        variables_add(keeper->unsaved.variables, g_array_index(kept, Variable, i));
    keeper_write(keeper);
}

void keeper_note(Keeper *keeper, Variable changed, int64_t now)
{
    variables_put(keeper->unsaved.variables, changed);
    keeper->due = MIN(keeper->due, now + DELAY_US);
}

void keeper_forget_objects(Keeper *keeper, int64_t now)
{
    kept_drop_objects(keeper->unsaved.variables);
    keeper->unsaved.forgets_objects = true;
    keeper->due = MIN(keeper->due, now + DELAY_US);
}

void keeper_write(Keeper *keeper)
{
    keeper->due = TIME_NEVER;
    if (!keeper->path || (keeper->unsaved.variables->len == 0 && !keeper->unsaved.forgets_objects))
        return;
    g_autofree char *warning = NULL;
    bool has_written = kept_write(keeper->path, &keeper->unsaved, &warning);
    note_outcome(keeper, has_written, warning);
    if (has_written) /* or else the next change, or the end of the run, tries again */
        clear_unsaved(keeper);
}
