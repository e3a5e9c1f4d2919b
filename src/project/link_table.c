#include "project/link_table.h"

#include "base/limits.h"
#include "base/path.h"
#include "base/text.h"
#include "project/links.h"
#include "project/name_set.h"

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
    GHashTable *places;     /* by level_key */
    GHashTable *real_paths; /* by the path as it was spelt */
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
    table->real_paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return table;
}

void link_table_free(LinkTable *table)
{
    g_hash_table_unref(table->places);
    g_hash_table_unref(table->real_paths);
    g_mutex_clear(&table->lock);
    g_free(table);
}

char *link_table_key(LinkTable *table, const char *path, const char *level)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&table->lock);
    if (!g_hash_table_contains(table->real_paths, path))
        g_hash_table_insert(table->real_paths, g_strdup(path), path_real(path));
    return level_key_of_real(g_hash_table_lookup(table->real_paths, path), level);
}

static void note_level(LinkTable *table, const char *path, const char *name, const Node *level)
{
    Places places = {g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                     level->map->cells, node_own_bounds(level)};
    node_list_object_names(level, places.names);
    char *key = link_table_key(table, path, name);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&table->lock);
    g_hash_table_insert(table->places, key, g_memdup2(&places, sizeof places));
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
    g_autofree char *key = link_table_key(table, link->to, link->to_level);
    if (!g_hash_table_contains(table->places, key)) {
        g_autoptr(Load) load =
            survey_load(surveys_get(table->surveys, link->place.file, table->assets), link->to);
        if (load->scene)
            link_table_note(table, load->scene);
    }
    return g_hash_table_lookup(table->places, key);
}

static char *explain_arrival(const Link *link, const Places *places)
{
    const Entrance *entrance = &link->entrance;
    Vec at = entrance->point;
    int column = 0;
    int row = 0;
    bool is_cell = entrance->at && text_to_cell(entrance->at, &column, &row);
    if (entrance->at ? g_hash_table_contains(places->names, entrance->at) ||
                           (is_cell && rect_contains(places->cells, (Rect){column, row, 1, 1}))
                     : boxes_meet(places->bounds, (Box){at.x, at.y, at.x, at.y}))
        return NULL;

    g_autofree char *place = entrance_in_words(entrance);
    g_autofree char *level = link_destination_name(link);
    if (!entrance->at)
        return g_strdup_printf("this door arrives at %s, which is outside %s", place, level);
    if (is_cell)
        return g_strdup_printf("this door arrives at %s, but %s has %d by %d", place, level,
                               places->cells.width, places->cells.height);
    g_autofree char *hint = name_set_suggest(places->names, entrance->at);
    return g_strdup_printf("this door arrives at %s, but %s has no such object%s", place, level,
                           hint);
}

/* A door in an LDtk project most likely means another of its levels. */
static char *hint_at_level(LinkTable *table, const Link *link)
{
    Survey *survey = surveys_get(table->surveys, link->place.file, table->assets);
    const Scene *scene = link->level ? survey_open(survey, link->place.file) : NULL;
    if (!scene)
        return catalogue_hint(survey_catalogue(survey), link->target, link->named_by);
    g_autoptr(GPtrArray) maps = node_list_maps(scene->level);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < maps->len; i++)
        if (links_name_of_level(maps->pdata[i], link->named_by))
            g_ptr_array_add(names, (void *)links_name_of_level(maps->pdata[i], link->named_by));
    return suggest_from(link->target, names);
}

char *link_table_explain(LinkTable *table, const Link *link)
{
    if (!link->to) {
        g_autofree char *quoted = text_quoted(link->target);
        g_autofree char *hint = hint_at_level(table, link);
        g_autofree char *property = link->named_by ? text_quoted(link->named_by) : NULL;
        return property
                   ? g_strdup_printf("this door leads to %s, but no level has that as its %s%s",
                                     quoted, property, hint)
                   : g_strdup_printf("this door leads to %s, but the project has no such level%s",
                                     quoted, hint);
    }
    const Places *places =
        entrance_names_place(&link->entrance) ? places_at_end_of(table, link) : NULL;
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
