#include "app/folder/browser.h"

#include "base/path.h"
#include "host/events.h"

enum { LONGEST_TRAIL = 1000 };

/* Both are interned. */
typedef struct {
    const char *path, *level;
} Visit;

static LevelList *list_of(const Browser *browser)
{
    return browser->viewer->sidebar->levels;
}

Browser browser_start(const PlayOptions *options, Session *session, Viewer *viewer)
{
    viewer->sidebar->lists_levels = viewer->sidebar->levels->follows_saves =
        options->lists_levels && !options->is_headless;
    return (Browser){options, session, viewer, g_strdup(options->folder),
                     .trail = g_array_new(FALSE, FALSE, sizeof(Visit))};
}

void browser_release(Browser *browser)
{
    g_clear_pointer(&browser->scout, scout_stop);
    g_array_unref(browser->trail);
    g_free(browser->folder);
    g_free(browser->chosen);
}

/* The path's name in the list, however it is spelled, or NULL if it lies outside the folder. */
static char *name_in_folder(const char *folder, const char *path)
{
    g_autofree char *parent = g_path_get_dirname(path);
    g_autofree char *file = g_path_get_basename(path);
    g_autofree char *real_parent = path_real(parent);
    g_autofree char *real = g_build_filename(real_parent, file, NULL);
    g_autofree char *real_folder = path_real(folder);
    return g_strdup(path_below(real_folder, real));
}

static void move_list_to(Browser *browser, const char *path)
{
    g_autofree char *name = browser->folder ? name_in_folder(browser->folder, path) : NULL;
    if (!name && !browser->options->folder) {
        g_clear_pointer(&browser->scout, scout_stop);
        level_list_clear(list_of(browser));
        g_free(browser->folder);
        browser->folder = g_path_get_dirname(path);
        name = g_path_get_basename(path);
    }
    level_list_set_current(list_of(browser), name);
}

void browser_note_level(Browser *browser)
{
    if (browser->options->is_headless || browser->options->is_driven)
        return;
    const LoadOptions *source = session_source(browser->session);
    GArray *trail = browser->trail;
    Visit now = {g_intern_string(source->path), g_intern_string(source->level)};
    const Visit *last = trail->len ? &g_array_index(trail, Visit, trail->len - 1) : NULL;
    if (last && last->path == now.path && last->level == now.level)
        return;
    if (trail->len == LONGEST_TRAIL)
        g_array_remove_index(trail, 0);
    g_array_append_val(trail, now);
    list_of(browser)->can_go_back = trail->len > 1;
    move_list_to(browser, now.path);
}

void browser_choose(Browser *browser, const char *name)
{
    g_free(browser->chosen);
    browser->chosen = g_strdup(name);
}

void browser_command(Browser *browser, Command command, int64_t now)
{
    LevelList *list = list_of(browser);
    browser->steps += (command == COMMAND_NEXT_LEVEL) - (command == COMMAND_PREVIOUS_LEVEL);
    if (command == COMMAND_BACK) {
        browser->is_going_back = list->can_go_back;
        if (!list->can_go_back)
            viewer_notify(browser->viewer, "There is no level to go back to", now);
    } else if (command == COMMAND_FOLLOW_SAVES) {
        list->follows_saves = !list->follows_saves;
        viewer_notify(browser->viewer,
                      list->follows_saves ? "Showing whichever level is saved"
                                          : "Staying on this level when another is saved",
                      now);
    }
}

static gboolean is_same_file(void *path, G_GNUC_UNUSED void *same, void *wanted)
{
    return file_is_same(path, wanted);
}

/* A map of the world that is shown is reloaded in its place, so there is no need to go to it. */
static void follow_save(Browser *browser, const char *name)
{
    const Load *load = session_load(browser->session);
    g_autofree char *path = level_index_path(browser->folder, name);
    if (!load || !g_hash_table_find(load->read, is_same_file, path))
        browser_choose(browser, name);
}

static void take_scan(Browser *browser, const LevelScan *scan)
{
    LevelList *list = list_of(browser);
    g_autofree char *real = path_real(browser->folder);
    g_autofree char *title = g_path_get_basename(real);
    level_list_set_names(list, title, scan->names);
    for (guint i = 0; i < scan->changed->len; i++)
        level_list_note_change(list, scan->changed->pdata[i]);
    if (scan->saved && list->follows_saves)
        follow_save(browser, scan->saved);
}

static void take_news(Browser *browser)
{
    for (;;) {
        g_autoptr(ScoutNews) news = scout_take(browser->scout);
        if (!news)
            return;
        if (news->kind == NEWS_OF_SCAN)
            take_scan(browser, &news->scan);
        else if (news->kind == NEWS_OF_FAULTS)
            level_list_set_faults(list_of(browser), news->name, news->errors, news->warnings);
        else
            level_list_set_thumbnail(list_of(browser), news->name, news->thumbnail);
        browser->viewer->needs_drawing |= browser->viewer->sidebar->lists_levels;
    }
}

static bool is_locked(const Browser *browser)
{
    const Scene *scene = session_scene(browser->session);
    return scene && scene->hides_viewer;
}

/* The level before is taken off the trail too, since it is added again once it is shown. */
static void go_back(Browser *browser)
{
    GArray *trail = browser->trail;
    g_assert(trail->len > 1);
    Visit before = g_array_index(trail, Visit, trail->len - 2);
    g_array_set_size(trail, trail->len - 2);
    session_open(browser->session, before.path, before.level);
}

bool browser_update(Browser *browser, bool may_leave)
{
    LevelList *list = list_of(browser);
    if (!browser->folder)
        return false;
    if (!browser->scout && !is_locked(browser) &&
        (browser->viewer->sidebar->lists_levels || list->follows_saves || browser->steps != 0))
        browser->scout =
            scout_start(browser->folder, root_given(browser->options->root), host_events_wake);
    if (browser->scout)
        take_news(browser);
    if (session_wants_level(browser->session))
        return false;
    if (browser->steps != 0 && list->title) {
        browser_choose(browser, level_list_step(list, browser->steps));
        browser->steps = 0;
    }

    g_autofree char *chosen = g_steal_pointer(&browser->chosen);
    bool is_going_back = browser->is_going_back;
    browser->is_going_back = false;
    if (!may_leave || is_locked(browser))
        return false;
    if (is_going_back) {
        go_back(browser);
    } else if (chosen && g_strcmp0(chosen, list->current) != 0) {
        g_autofree char *path = level_index_path(browser->folder, chosen);
        session_open(browser->session, path, NULL);
    }
    return session_wants_level(browser->session);
}

void browser_note_frame(Browser *browser)
{
    if (!browser->scout)
        return;
    const LevelList *list = list_of(browser);
    bool is_shown = browser->viewer->sidebar->lists_levels && !is_locked(browser);
    g_autoptr(GPtrArray) names = is_shown ? level_list_lacking_thumbnails(list) : g_ptr_array_new();
    scout_request(browser->scout, names, list->thumbnail_size, is_shown && list->title);
}
