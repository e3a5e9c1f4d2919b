/* Which levels can be reached through doors from a first one. */
#include "base/path.h"
#include "base/text.h"
#include "check/rules/rules.h"
#include "project/game.h"
#include "project/links.h"

struct DoorGraph {
    Surveys *surveys;
    AssetCache *assets;
    GHashTable *links;   /* a GArray for each file's real path */
    GHashTable *reached; /* for each first level, the set of those that it leads to */
};

typedef struct {
    const char *file, *level;
} Stop;

DoorGraph *door_graph_create(Surveys *surveys, AssetCache *assets)
{
    DoorGraph graph = {
        surveys, assets,
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref)};
    return g_memdup2(&graph, sizeof graph);
}

void door_graph_free(DoorGraph *graph)
{
    g_hash_table_unref(graph->links);
    g_hash_table_unref(graph->reached);
    g_free(graph);
}

void door_graph_add(DoorGraph *graph, const char *file, GArray *links)
{
    g_hash_table_insert(graph->links, level_key(file, NULL), g_array_ref(links));
}

static const GArray *links_of(DoorGraph *graph, const char *file)
{
    g_autofree char *key = level_key(file, NULL);
    if (!g_hash_table_contains(graph->links, key)) {
        g_autoptr(Game) game = game_create(file, graph->surveys);
        g_autoptr(Load) load = game_load(
            game, graph->assets, &(LoadOptions){file, .walk = &(Walk){.wants_links = true}});
        g_autoptr(GArray) links = load->scene && load->scene->links
                                      ? g_array_copy(load->scene->links)
                                      : g_array_new(FALSE, FALSE, sizeof(Link));
        door_graph_add(graph, file, links);
        asset_cache_drop_unused(graph->assets);
    }
    return g_hash_table_lookup(graph->links, key);
}

static const Scene *scene_of(DoorGraph *graph, const char *file)
{
    return survey_open(surveys_get(graph->surveys, file, graph->assets), file);
}

/* An LDtk project is entered at its first level, unless another is named. */
static Stop with_level(DoorGraph *graph, Stop stop)
{
    if (stop.level || !path_has_extension(stop.file, ".ldtk"))
        return stop;
    const Scene *scene = scene_of(graph, stop.file);
    g_autoptr(GPtrArray) maps = scene ? node_list_maps(scene->level) : NULL;
    return (Stop){stop.file, maps && maps->len > 0 ? ((const Node *)maps->pdata[0])->id : NULL};
}

static GHashTable *reached_from(DoorGraph *graph, Stop first)
{
    g_autofree char *key = level_key(first.file, first.level);
    GHashTable *reached = g_hash_table_lookup(graph->reached, key);
    if (reached)
        return reached;
    reached = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_insert(graph->reached, g_steal_pointer(&key), reached);
    g_autoptr(GArray) stops = g_array_new(FALSE, FALSE, sizeof(Stop));
    g_array_append_val(stops, first);
    for (guint i = 0; i < stops->len; i++) {
        Stop here = with_level(graph, g_array_index(stops, Stop, i));
        if (!g_hash_table_add(reached, level_key(here.file, here.level)))
            continue;
        const GArray *links = links_of(graph, here.file);
        for (guint j = 0; j < links->len; j++) {
            const Link *link = &g_array_index(links, Link, j);
            if (link->to && g_strcmp0(link->level, here.level) == 0)
                g_array_append_vals(stops, &(Stop){link->to, link->to_level}, 1);
        }
    }
    return reached;
}

/* Returns false, and adds a fault, if the rule names a level that its file lacks. */
static bool find_first(DoorGraph *graph, const Connection *wanted, Stop *first, Faults *faults)
{
    const Node *level = wanted->first_level ? links_level_named(scene_of(graph, wanted->first_file),
                                                                wanted->first_level, NULL)
                                            : NULL;
    if (wanted->first_level && !level) {
        g_autofree char *name = text_quoted(wanted->first_level);
        faults_error(faults, FAULT_UNKNOWN_NAME, wanted->place_of_first, "%s has no level %s",
                     wanted->first_file, name);
        return false;
    }
    *first = with_level(graph, (Stop){wanted->first_file, level ? level->id : NULL});
    return true;
}

void door_graph_check(DoorGraph *graph, const GArray *connections, Faults *faults)
{
    for (guint i = 0; i < connections->len; i++) {
        const Connection *wanted = &g_array_index(connections, Connection, i);
        Stop first;
        if (!find_first(graph, wanted, &first, faults))
            continue;
        g_autofree char *key = level_key(wanted->file, wanted->level);
        if (g_hash_table_contains(reached_from(graph, first), key))
            continue;
        g_autofree char *name = text_quoted(wanted->level ? wanted->level : "");
        g_autofree char *subject =
            wanted->level ? g_strconcat("level ", name, NULL) : g_strdup("this map");
        g_autofree char *start = g_filename_display_basename(first.file);
        g_autofree char *message =
            wanted->message ? g_strconcat(subject, ": ", wanted->message, NULL)
                            : g_strdup_printf("%s cannot be reached through doors from %s", subject,
                                              first.level ? first.level : start);
        faults_add_breach(faults, wanted->severity, wanted->place, (Breach){wanted->rule}, message,
                          NULL);
    }
}
