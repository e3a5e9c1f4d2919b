#include "viewer/sidebar/level_list.h"

#include "base/text.h"

/* Thumbnails are kept for this many rows above and below those in view. */
enum { KEPT_ROWS = 100 };

static void listed_level_free(void *data)
{
    ListedLevel *level = data;
    g_free(level->name);
    g_free(level->folded_name);
    image_unref(level->thumbnail);
    g_free(level);
}

static GHashTable *create_table(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, NULL, listed_level_free);
}

LevelList *level_list_create(void)
{
    LevelList list = {picker_start(LEVEL_ROW_HEIGHT), NULL, g_ptr_array_new(), create_table(),
                      g_ptr_array_new()};
    return g_memdup2(&list, sizeof list);
}

void level_list_free(LevelList *list)
{
    picker_release(&list->picker);
    g_ptr_array_unref(list->levels);
    g_ptr_array_unref(list->matches);
    g_hash_table_unref(list->by_name);
    g_free(list->title);
    g_free(list->current);
    g_free(list);
}

static ListedLevel *level_named(const LevelList *list, const char *name)
{
    return name ? g_hash_table_lookup(list->by_name, name) : NULL;
}

/* -1 if it has none. */
static int row_of(const LevelList *list, const char *name)
{
    guint row = 0;
    return g_ptr_array_find(list->matches, level_named(list, name), &row) ? (int)row : -1;
}

static void find_matches(LevelList *list)
{
    g_auto(GStrv) words = picker_words(&list->picker);
    g_ptr_array_set_size(list->matches, 0);
    for (guint i = 0; i < list->levels->len; i++) {
        ListedLevel *level = list->levels->pdata[i];
        if (picker_matches(words, level->folded_name))
            g_ptr_array_add(list->matches, level);
    }
    list->picker.count = (int)list->matches->len;
}

void level_list_filter(LevelList *list)
{
    Picker *picker = &list->picker;
    find_matches(list);
    picker->first = 0;
    picker_select(picker,
                  picker->text->len > 0 && picker->count > 0 ? 0 : row_of(list, list->current));
}

void level_list_set_names(LevelList *list, const char *title, char *const *names)
{
    Picker *picker = &list->picker;
    bool is_first = !list->title;
    g_autofree char *selected =
        picker->selected < 0
            ? g_strdup(list->current)
            : g_strdup(((const ListedLevel *)list->matches->pdata[picker->selected])->name);
    g_autoptr(GHashTable) old = list->by_name;
    list->by_name = create_table();
    g_ptr_array_set_size(list->levels, 0);
    for (; *names; names++) {
        void *found = NULL;
        if (!g_hash_table_steal_extended(old, *names, NULL, &found))
            found = g_memdup2(&(ListedLevel){g_strdup(*names), picker_fold(*names)},
                              sizeof(ListedLevel));
        g_hash_table_insert(list->by_name, ((ListedLevel *)found)->name, found);
        g_ptr_array_add(list->levels, found);
    }
    g_free(list->title);
    list->title = title ? text_printable(title) : NULL;
    if (is_first) {
        level_list_filter(list);
    } else { /* without scrolling, since the user may be looking elsewhere in the list */
        find_matches(list);
        picker->selected = row_of(list, selected);
    }
}

void level_list_clear(LevelList *list)
{
    level_list_set_names(list, NULL, (char *[]){NULL});
}

void level_list_set_current(LevelList *list, const char *name)
{
    g_free(list->current);
    list->current = g_strdup(name);
    if (!list->picker.has_focus)
        picker_select(&list->picker, row_of(list, name));
}

void level_list_set_faults(LevelList *list, const char *name, size_t errors, size_t warnings)
{
    ListedLevel *level = level_named(list, name);
    if (!level)
        return;
    level->is_checked = true;
    level->errors = errors;
    level->warnings = warnings;
}

static void drop_far_thumbnails(LevelList *list)
{
    int row = 0;
    for (guint i = 0; i < list->levels->len; i++) {
        ListedLevel *level = list->levels->pdata[i];
        bool is_row = row < list->picker.count && list->matches->pdata[row] == level;
        if (!is_row || row < list->picker.first - KEPT_ROWS ||
            row >= picker_end(&list->picker) + KEPT_ROWS) {
            g_clear_pointer(&level->thumbnail, image_unref);
            level->has_thumbnail = false;
        }
        row += is_row;
    }
}

void level_list_set_thumbnail(LevelList *list, const char *name, Image *thumbnail)
{
    ListedLevel *level = level_named(list, name);
    if (!level)
        return;
    image_unref(level->thumbnail);
    level->thumbnail = thumbnail ? image_ref(thumbnail) : NULL;
    level->has_thumbnail = true;
    drop_far_thumbnails(list);
}

void level_list_note_change(LevelList *list, const char *name)
{
    ListedLevel *level = level_named(list, name);
    if (level)
        level->has_thumbnail = false;
}

GPtrArray *level_list_lacking_thumbnails(const LevelList *list)
{
    GPtrArray *names = g_ptr_array_new();
    for (int row = list->picker.first; row < picker_end(&list->picker); row++) {
        const ListedLevel *level = list->matches->pdata[row];
        if (!level->has_thumbnail)
            g_ptr_array_add(names, level->name);
    }
    return names;
}

const char *level_list_step(const LevelList *list, int rows)
{
    int count = list->picker.count;
    if (count == 0)
        return NULL;
    int from = row_of(list, list->current);
    int row = (from < 0 && rows < 0 ? rows : from + rows) % count;
    return ((const ListedLevel *)list->matches->pdata[row < 0 ? row + count : row])->name;
}
