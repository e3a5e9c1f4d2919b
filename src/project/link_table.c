#include "project/link_table.h"

#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "project/links.h"

/* Where a door can arrive in one level. */
typedef struct {
    GHashTable *names;
    Rect cells;
    Box bounds;
} Places;

struct LinkTable {
    Surveys *surveys;
    const AssetCache *assets;
    GMutex lock;
    GHashTable *places; /* by level_key */
};

static void places_free(void *places)
{
    g_hash_table_unref(((Places *)places)->names);
    g_free(places);
}

LinkTable *link_table_create(Surveys *surveys, const AssetCache *assets)
{
    LinkTable *table = g_memdup2(&(LinkTable){surveys, assets}, sizeof(LinkTable));
    g_mutex_init(&table->lock);
    table->places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, places_free);
    return table;
}

void link_table_free(LinkTable *table)
{
    g_hash_table_unref(table->places);
    g_mutex_clear(&table->lock);
    g_free(table);
}

static void note_level(LinkTable *table, const char *path, const char *name, const Node *level)
{
    Places places = {g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                     level->map->cells, node_own_bounds(level)};
    node_list_object_names(level, places.names);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&table->lock);
    g_hash_table_insert(table->places, level_key(path, name), g_memdup2(&places, sizeof places));
}

void link_table_note(LinkTable *table, const Scene *scene)
{
    note_level(table, scene->map_path, NULL, scene->level);
    g_autoptr(GPtrArray) maps = node_list_maps(scene->level);
    for (guint i = 0; i < maps->len; i++) {
        const Node *map = maps->pdata[i];
        if (map->map->neighbours && map->id)
            note_level(table, scene->map_path, map->id, map);
    }
}

/* NULL if the level cannot be read, which is a fault of its own. */
static const Places *places_at_end_of(LinkTable *table, const Link *link)
{
    g_autofree char *key = level_key(link->to, link->to_level);
    if (!g_hash_table_contains(table->places, key)) {
        g_autoptr(Load) load =
            survey_load(surveys_get(table->surveys, link->place.file, table->assets), link->to);
        if (load->scene)
            link_table_note(table, load->scene);
    }
    return g_hash_table_lookup(table->places, key);
}

static char *hint_at_object(const Places *places, const char *wanted)
{
    guint count = 0;
    g_autofree void **names = g_hash_table_get_keys_as_array(places->names, &count);
    qsort(names, count, sizeof *names, text_compare);
    return text_suggestion(wanted, (const char *const *)names);
}

static char *explain_arrival(const Link *link, const Places *places)
{
    const Entrance *entrance = &link->entrance;
    g_autofree char *file = g_filename_display_basename(link->to);
    const char *level = link->to_level ? link->to_level : file;
    Vec at = entrance->point;
    if (!entrance->at) {
        Box box = places->bounds;
        bool is_inside =
            at.x >= box.left && at.x <= box.right && at.y >= box.top && at.y <= box.bottom;
        return is_inside
                   ? NULL
                   : g_strdup_printf("this door arrives at the point %g, %g, which is outside %s",
                                     at.x, at.y, level);
    }
    if (g_hash_table_contains(places->names, entrance->at))
        return NULL;
    int column = 0;
    int row = 0;
    if (text_to_cell(entrance->at, &column, &row))
        return rect_contains(places->cells, (Rect){column, row, 1, 1})
                   ? NULL
                   : g_strdup_printf("this door arrives at the cell %d, %d, but %s has %d by %d",
                                     column, row, level, places->cells.width, places->cells.height);
    g_autofree char *quoted = text_quoted(entrance->at);
    g_autofree char *hint = hint_at_object(places, entrance->at);
    return g_strdup_printf("this door arrives at %s, but %s has no such object%s", quoted, level,
                           hint);
}

/* A door in an LDtk project most likely means another of its levels. */
static char *hint_at_level(LinkTable *table, const Link *link)
{
    Survey *survey = surveys_get(table->surveys, link->place.file, table->assets);
    const Scene *scene = link->level ? survey_open(survey, link->place.file) : NULL;
    if (!scene)
        return catalogue_hint(survey_catalogue(survey), link->target);
    g_autoptr(GPtrArray) maps = node_list_maps(scene->level);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < maps->len; i++)
        if (((const Node *)maps->pdata[i])->id)
            g_ptr_array_add(names, (void *)((const Node *)maps->pdata[i])->id);
    g_ptr_array_add(names, NULL);
    return text_suggestion(link->target, (const char *const *)names->pdata);
}

char *link_table_explain(LinkTable *table, const Link *link)
{
    if (!link->to) {
        g_autofree char *quoted = text_quoted(link->target);
        g_autofree char *hint = hint_at_level(table, link);
        return g_strdup_printf("this door leads to %s, but the project has no such level%s", quoted,
                               hint);
    }
    const Places *places =
        link->entrance.at || link->entrance.has_point ? places_at_end_of(table, link) : NULL;
    return places ? explain_arrival(link, places) : NULL;
}

void link_table_check(LinkTable *table, const GArray *links, Faults *faults)
{
    for (guint i = 0; i < links->len && faults_count(faults) <= LIMIT_FAULTS; i++) {
        const Link *link = &g_array_index(links, Link, i);
        g_autofree char *cause = link_table_explain(table, link);
        if (cause && link->is_stated)
            faults_error(faults, FAULT_BROKEN_LINK, link->place, "%s", cause);
        else if (cause)
            faults_warn_once(faults, FAULT_BROKEN_LINK, link->place, "%s", cause);
    }
}
