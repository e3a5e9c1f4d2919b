#include "viewer/sidebar/object_search.h"

#include "scene/shown_names.h"
#include "viewer/inspector/context.h"

enum { PADDING = HUD_PADDING, ROW_HEIGHT = 38, MOST_RESULTS = 1000 };

/* The order in which results are listed. */
typedef enum { MATCH_WHOLE_NAME, MATCH_START_OF_NAME, MATCH_ANYWHERE, MATCH_COUNT } Match;

typedef struct {
    Pin pin;
    char *name, *detail;
} SearchResult;

typedef struct {
    char **words;
    char *phrase;
    GPtrArray *nodes[MATCH_COUNT];
} ObjectQuery;

static void clear_result(void *data)
{
    SearchResult *result = data;
    pin_clear(&result->pin);
    g_free(result->name);
    g_free(result->detail);
}

ObjectSearch *object_search_create(void)
{
    ObjectSearch search = {picker_start(ROW_HEIGHT),
                           g_array_new(FALSE, FALSE, sizeof(SearchResult))};
    g_array_set_clear_func(search.results, clear_result);
    return g_memdup2(&search, sizeof search);
}

void object_search_free(ObjectSearch *search)
{
    picker_release(&search->picker);
    g_array_unref(search->results);
    g_free(search);
}

/* A tile object without a class of its own has that of its tile. */
static const char *class_of(const Node *node)
{
    if (!node->class_name && node->kind == NODE_TILE_OBJECT)
        return node->tile_object.tile->class_name;
    return node_shown_class(node);
}

static bool can_be_found(const Node *node)
{
    if (node->kind == NODE_MAP)
        return node->map->is_part_of_world;
    return node->parent && node->kind != NODE_LAYER && node->kind != NODE_TILE_LAYER &&
           node->kind != NODE_IMAGE_LAYER && !thing_is_part(node);
}

static void try_node(Node *node, void *context)
{
    ObjectQuery *query = context;
    if (!can_be_found(node) || (!node->id && !class_of(node)))
        return;
    g_autofree char *name = picker_fold(node->id ? node->id : class_of(node));
    g_autofree char *class_name = picker_fold(class_of(node) ? class_of(node) : "");
    g_autofree char *both = g_strconcat(name, " ", class_name, NULL);
    if (!picker_matches(query->words, both))
        return;
    Match match = g_str_equal(name, query->phrase)        ? MATCH_WHOLE_NAME
                  : g_str_has_prefix(name, query->phrase) ? MATCH_START_OF_NAME
                                                          : MATCH_ANYWHERE;
    g_ptr_array_add(query->nodes[match], node);
}

/* Its class, its layer and its level, as far as it has them. */
static char *detail_of(const Node *node)
{
    const Node *map = thing_map(node->parent);
    const char *parts[] = {node->kind == NODE_MAP ? "level"
                           : node->id             ? class_of(node)
                                                  : NULL,
                           node_is_object(node) ? node->parent->id : NULL,
                           map && map->map->is_part_of_world ? map->id : NULL};
    g_autoptr(GString) detail = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (parts[i])
            g_string_append_printf(detail, "%s%s", detail->len ? " · " : "", parts[i]);
    return label_text(detail->len ? detail->str : node_kind_name(node->kind));
}

void object_search_run(ObjectSearch *search, const Scene *scene)
{
    g_auto(GStrv) words = picker_words(&search->picker);
    g_autofree char *phrase = g_strjoinv(" ", words);
    ObjectQuery query = {words, phrase};
    for (Match match = 0; match < MATCH_COUNT; match++)
        query.nodes[match] = g_ptr_array_new();
    if (scene)
        node_visit(scene->root, try_node, &query);

    g_array_set_size(search->results, 0);
    search->found = 0;
    for (Match match = 0; match < MATCH_COUNT; match++) {
        g_autoptr(GPtrArray) nodes = query.nodes[match];
        search->found += nodes->len;
        for (guint i = 0; i < nodes->len && search->results->len < MOST_RESULTS; i++) {
            const Node *node = nodes->pdata[i];
            SearchResult result = {pin_of_node(node),
                                   label_text(node->id ? node->id : class_of(node)),
                                   detail_of(node)};
            g_array_append_val(search->results, result);
        }
    }
    search->picker.count = (int)search->results->len;
    search->picker.first = 0;
    picker_select(&search->picker, -1);
}

const Pin *object_search_selected(const ObjectSearch *search)
{
    int row = search->picker.selected;
    return row < 0 ? NULL : &g_array_index(search->results, SearchResult, row).pin;
}

void object_search_draw(ObjectSearch *search, Hud *hud, Box panel)
{
    Picker *picker = &search->picker;
    g_autofree char *summary = search->found > search->results->len
                                   ? g_strdup_printf("%d of %zu", picker->count, search->found)
                                   : g_strdup_printf("%zu found", search->found);
    picker_draw(picker, hud, panel, "Objects", summary, "Name or class");
    double left = panel.left + PADDING;
    double room = panel.right - PADDING - left;
    for (int row = picker->first; row < picker_end(picker); row++) {
        const SearchResult *result = &g_array_index(search->results, SearchResult, row);
        double top = picker_row_box(picker, row).top;
        hud_write(hud, hud_abridged_label(hud, result->name, LABEL_PLAIN, room),
                  (Vec){left, top + 4}, HUD_BRIGHT);
        hud_write(hud, hud_short_label(hud, result->detail, LABEL_SMALL, room),
                  (Vec){left, top + 21}, HUD_DIM);
    }
    hud_write(hud,
              hud_short_label(hud, "↑ ↓ look    Return: stay    Escape: close", LABEL_SMALL, room),
              (Vec){left, picker->rows.bottom + 12}, HUD_DIM);
}
