#include "app/keeper.h"

#include <string.h>

#include "wire/kept_place.h"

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
    g_array_set_size(keeper->unsaved.variables, 0);
    keeper->unsaved.forgets_objects = false;
}

void keeper_close(Keeper *keeper)
{
    keeper_write(keeper);
    g_clear_pointer(&keeper->path, g_free);
    clear_unsaved(keeper);
}

static void write_now(Keeper *keeper)
{
    g_autofree char *warning = NULL;
    bool has_written = kept_write(keeper->path, &keeper->unsaved, &warning);
    note_outcome(keeper, has_written, warning);
    if (has_written) /* or else the next change, or the end of the run, tries again */
        clear_unsaved(keeper);
}

/* If it returns false, play starts from nothing, and must not put that over the file. */
static bool read_file(Keeper *keeper, const char *path, GArray *kept)
{
    g_autofree char *warning = NULL;
    bool has_read = kept_read(path, kept, &warning);
    note_outcome(keeper, has_read, warning);
    return has_read;
}

/* Reads the file of a game that has no id. Returns its path, or NULL if it cannot be used. */
static char *read_by_owner(Keeper *keeper, const KeptOwner *owner, GArray *kept)
{
    g_autofree char *warning = NULL;
    g_autofree char *path = kept_claim(owner, &warning);
    note_outcome(keeper, path != NULL, warning);
    return path && read_file(keeper, path, kept) ? g_steal_pointer(&path) : NULL;
}

static void open_by_owner(Keeper *keeper, const KeptOwner *owner, GArray *kept)
{
    keeper->path = read_by_owner(keeper, owner, kept);
    keeper->unsaved.owner = *owner;
    if (!keeper->path || kept->len == 0)
        return;
    /* The game may move before it next changes a variable. */
    KeptOwner noted = kept_read_owner(keeper->path);
    if (memcmp(&noted, owner, sizeof noted) != 0)
        write_now(keeper);
}

/* A game that has just been given an id takes over what was kept without one. */
static void open_by_id(Keeper *keeper, const char *id, const KeptOwner *owner, GArray *kept)
{
    g_autofree char *path = kept_path_of_game(id);
    keeper->unsaved.owner = (KeptOwner){0};
    if (g_file_test(path, G_FILE_TEST_EXISTS)) {
        keeper->path = read_file(keeper, path, kept) ? g_steal_pointer(&path) : NULL;
        return;
    }
    g_autofree char *earlier = read_by_owner(keeper, owner, kept);
    if (!earlier)
        return;
    keeper->path = g_steal_pointer(&path);
    for (guint i = 0; i < kept->len; i++)
        variables_add(keeper->unsaved.variables, g_array_index(kept, Variable, i));
    keeper_write(keeper);
}

void keeper_open(Keeper *keeper, const char *scene_path, const Load *load, GArray *kept)
{
    keeper_close(keeper);
    KeptOwner owner = kept_owner_of(scene_path, load->scene, load->hash);
    if (load->scene->game)
        open_by_id(keeper, load->scene->game, &owner, kept);
    else
        open_by_owner(keeper, &owner, kept);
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
    if (keeper->path && (keeper->unsaved.variables->len > 0 || keeper->unsaved.forgets_objects))
        write_now(keeper);
}
