#include "viewer/inspector/layer_list.h"

#include "scene/shown_names.h"
#include "viewer/inspector/world_levels.h"

enum { WIDTH = 240, HEADER = 30, FOOTER = 24, ROW = 20, INDENT = 12, PADDING = HUD_PADDING };
enum { DEEPEST_INDENT = 8, ROWS_A_NOTCH = 3 };

typedef struct {
    const Node *node;
    int depth;
    bool has_rows;
} Row;

LayerList *layer_list_create(LayerChoices *choices)
{
    LayerList *list = g_new0(LayerList, 1);
    list->choices = choices;
    list->folded = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return list;
}

void layer_list_free(LayerList *list)
{
    g_hash_table_unref(list->folded);
    g_free(list->selected);
    g_free(list);
}

void layer_list_reset(LayerList *list)
{
    g_hash_table_remove_all(list->folded);
    g_clear_pointer(&list->selected, g_free);
    list->first = 0;
}

static bool is_listed(const Node *node)
{
    if (node->state.was_spawned || !node->identity || node_is_object(node))
        return false;
    if (thing_is_part(node)) /* the values of an IntGrid, where tiles stand in for them */
        return !node->now.visible;
    return !node->parent->parent || node->kind == NODE_TILE_LAYER ||
           node->kind == NODE_IMAGE_LAYER || (thing_is_container(node) && !node->template);
}

static const char *key_of(const LayerList *list, const Node *node)
{
    return layer_choices_key(list->choices, node);
}

static bool is_folded(const LayerList *list, const Node *node)
{
    return g_hash_table_contains(list->folded, key_of(list, node));
}

/* Call once the rows within it have been added. */
static void finish_row(const LayerList *list, GArray *rows, guint index)
{
    Row *row = &g_array_index(rows, Row, index);
    row->has_rows = rows->len > index + 1;
    if (is_folded(list, row->node))
        g_array_set_size(rows, index + 1);
}

static void add_rows(const LayerList *list, GArray *rows, const Node *parent, int depth)
{
    for (size_t i = node_child_count(parent); i-- > 0;) {
        Row row = {node_child(parent, i), depth};
        if (!is_listed(row.node))
            continue;
        guint index = rows->len;
        g_array_append_val(rows, row);
        add_rows(list, rows, row.node, depth + 1);
        finish_row(list, rows, index);
    }
}

/* The layers of a world that share a row. */
typedef struct {
    GPtrArray *layers; /* one that is visible comes first, if there is any */
    double heights;    /* the sum of how high each lies in its own level, from 0 to 1 */
} Namesakes;

static void namesakes_free(void *data)
{
    g_ptr_array_unref(((Namesakes *)data)->layers);
    g_free(data);
}

static int compare_heights(const void *first, const void *second)
{
    const Namesakes *a = *(Namesakes *const *)first;
    const Namesakes *b = *(Namesakes *const *)second;
    double rise = b->heights / b->layers->len - a->heights / a->layers->len;
    return (rise > 0) - (rise < 0);
}

/* Topmost first. Levels may disagree on the order, so it goes by the mean height. */
static GPtrArray *gather_namesakes(const LayerList *list, const GPtrArray *parents)
{
    GPtrArray *all = g_ptr_array_new_with_free_func(namesakes_free);
    g_autoptr(GHashTable) by_key = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint p = 0; p < parents->len; p++) {
        size_t count = node_child_count(parents->pdata[p]);
        for (size_t i = 0; i < count; i++) {
            Node *layer = node_child(parents->pdata[p], i);
            if (!is_listed(layer))
                continue;
            Namesakes *same = g_hash_table_lookup(by_key, key_of(list, layer));
            if (!same) {
                same = g_memdup2(&(Namesakes){g_ptr_array_new()}, sizeof *same);
                g_hash_table_insert(by_key, (void *)key_of(list, layer), same);
                g_ptr_array_add(all, same);
            }
            bool leads = layer->now.visible && same->layers->len > 0 &&
                         !((const Node *)same->layers->pdata[0])->now.visible;
            g_ptr_array_insert(same->layers, leads ? 0 : -1, layer);
            same->heights += ((double)i + 0.5) / (double)count;
        }
    }
    g_ptr_array_sort(all, compare_heights);
    return all;
}

static void add_shared_rows(const LayerList *list, GArray *rows, const GPtrArray *parents,
                            int depth)
{
    g_autoptr(GPtrArray) all = gather_namesakes(list, parents);
    for (guint i = 0; i < all->len; i++) {
        const GPtrArray *layers = ((const Namesakes *)all->pdata[i])->layers;
        Row row = {layers->pdata[0], depth};
        guint index = rows->len;
        g_array_append_val(rows, row);
        add_shared_rows(list, rows, layers, depth + 1);
        finish_row(list, rows, index);
    }
}

static GArray *rows_of(const LayerList *list, const Scene *scene)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(Row));
    g_autoptr(GPtrArray) levels = world_levels_find(scene);
    if (levels->len > 0) {
        add_shared_rows(list, rows, levels, 0);
        return rows;
    }
    /* A walker is no layer, and a map that holds all the rest needs no row. */
    const Node *top = scene_find_in_play(scene, scene->level);
    top = top ? top : scene->root;
    while (node_child_count(top) == 1 && node_child(top, 0)->kind == NODE_MAP)
        top = node_child(top, 0);
    add_rows(list, rows, top, 0);
    return rows;
}

static int selected_index(const LayerList *list, const GArray *rows)
{
    for (guint i = 0; i < rows->len; i++)
        if (g_strcmp0(key_of(list, g_array_index(rows, Row, i).node), list->selected) == 0)
            return (int)i;
    return 0;
}

static const Row *select_row(LayerList *list, const GArray *rows, int index)
{
    g_assert(index >= 0 && index < (int)rows->len);
    const Row *row = &g_array_index(rows, Row, index);
    g_free(list->selected);
    list->selected = g_strdup(key_of(list, row->node));
    list->first = MIN(MAX(list->first, index - list->rows_shown + 1), index);
    return row;
}

bool layer_list_covers(const LayerList *list, Vec pointer)
{
    Box panel = list->panel;
    return pointer.x >= panel.left * list->scale && pointer.x < panel.right * list->scale &&
           pointer.y >= panel.top * list->scale && pointer.y < panel.bottom * list->scale;
}

/* -1 if there is none. */
static int index_at(const LayerList *list, Vec pointer)
{
    if (!layer_list_covers(list, pointer))
        return -1;
    int place = floor_to_int((pointer.y / list->scale - list->panel.top - HEADER) / ROW);
    return place >= 0 && place < list->rows_shown ? list->first + place : -1;
}

/* Where its tick box starts. The arrow that folds it lies before that. */
static double box_left(const LayerList *list, const Row *row)
{
    return list->panel.left + PADDING + INDENT * (1 + MIN(row->depth, DEEPEST_INDENT));
}

void layer_list_point(LayerList *list, const Scene *scene, const InputEvent *event)
{
    g_autoptr(GArray) rows = rows_of(list, scene);
    if (event->kind == INPUT_WHEEL) {
        int first = list->first - floor_to_int(event->wheel.y * ROWS_A_NOTCH);
        list->first = MAX(0, MIN(first, (int)rows->len - list->rows_shown));
        return;
    }
    int index = index_at(list, event->pointer);
    if (index < 0 || index >= (int)rows->len)
        return;
    const Row *row = select_row(list, rows, index);
    if (event->key != KEY_MOUSE_LEFT)
        layer_choices_single_out(list->choices, row->node);
    else if (!row->has_rows || event->pointer.x / list->scale >= box_left(list, row) - 2)
        layer_choices_toggle(list->choices, row->node);
    else if (!g_hash_table_remove(list->folded, key_of(list, row->node)))
        g_hash_table_add(list->folded, g_strdup(key_of(list, row->node)));
}

void layer_list_command(LayerList *list, const Scene *scene, Command command)
{
    g_autoptr(GArray) rows = rows_of(list, scene);
    if (rows->len == 0)
        return;
    int step = (command == COMMAND_LAYER_BELOW) - (command == COMMAND_LAYER_ABOVE);
    int index = selected_index(list, rows) + step;
    const Node *layer = select_row(list, rows, CLAMP(index, 0, (int)rows->len - 1))->node;
    /* While one layer is viewed alone, stepping shows the next one alone. */
    bool moves_alone =
        step != 0 && list->choices->alone && !layer_choices_is_alone(list->choices, layer);
    if (command == COMMAND_LAYER_ALONE || moves_alone)
        layer_choices_single_out(list->choices, layer);
    else if (command == COMMAND_LAYER_TOGGLE)
        layer_choices_toggle(list->choices, layer);
}

static const char *kind_of(const Row *row)
{
    const Node *node = row->node;
    if (node->kind == NODE_TILE_LAYER)
        return "tiles";
    if (node->kind == NODE_IMAGE_LAYER)
        return "image";
    if (node->kind != NODE_LAYER)
        return node_kind_name(node->kind);
    if (node->layer.holds_objects)
        return "objects";
    return node_child_count(node) == 0          ? "empty"
           : thing_is_part(node_child(node, 0)) ? "tiles"
                                                : "group";
}

static char *name_of(const Node *node)
{
    const char *given = thing_is_part(node) ? "IntGrid values" : node_shown_name(node);
    if (given)
        return label_text(given);
    if (node->kind != NODE_MAP || node_child_count(node) == 0)
        return g_strdup_printf("line %d", node->place.line);
    g_autofree char *file = g_path_get_basename(node_child(node, 0)->place.file);
    return label_text(file);
}

static void draw_row(const LayerList *list, Hud *hud, const Row *row, double top)
{
    const Node *node = row->node;
    bool is_shown = layer_choices_show(list->choices, node);
    bool is_alone = layer_choices_is_alone(list->choices, node);
    Colour colour = is_alone ? HUD_ACCENT : is_shown ? HUD_BRIGHT : HUD_DIM;
    double left = box_left(list, row);
    if (row->has_rows)
        hud_write(hud, hud_label(hud, is_folded(list, node) ? "▸" : "▾", LABEL_PLAIN, INFINITY),
                  (Vec){left - INDENT, top + 1}, HUD_DIM);
    hud_fill(hud, (Box){left, top + 4, left + 12, top + 16}, HUD_DIM);
    hud_fill(hud, (Box){left + 1, top + 5, left + 11, top + 15}, HUD_PANEL);
    if (is_shown)
        hud_fill(hud, (Box){left + 3, top + 7, left + 9, top + 13}, HUD_ACCENT);

    const TextBlock *kind =
        hud_label(hud, is_alone ? "alone" : kind_of(row), LABEL_SMALL, INFINITY);
    double right = list->panel.right - PADDING - text_block_size(kind).x;
    g_autofree char *name = name_of(node);
    hud_write(hud, kind, (Vec){right, top + 4}, is_alone ? HUD_ACCENT : HUD_DIM);
    hud_write(hud, hud_short_label(hud, name, LABEL_PLAIN, right - left - 24),
              (Vec){left + 18, top + 2}, colour);
}

void layer_list_draw(LayerList *list, const InspectorContext *context, Box room, Vec pointer)
{
    Hud *hud = context->hud;
    g_autoptr(GArray) rows = rows_of(list, context->scene);
    int count = (int)rows->len;
    int fitting = floor_to_int((room.bottom - room.top - HEADER - FOOTER) / ROW);
    list->rows_shown = MIN(count, MAX(fitting, 1));
    list->first = MAX(0, MIN(list->first, count - list->rows_shown));
    list->scale = hud->scale;
    double height = list->rows_shown * ROW;
    Box corner = {room.left, room.top, lesser(room.left + WIDTH, room.right),
                  room.top + HEADER + height + FOOTER};
    Box panel = list->panel = hud_avoid_walker(hud, corner, room);
    hud_fill(hud, panel, HUD_PANEL);
    hud_write(hud, hud_label(hud, count ? "Layers" : "No layers", LABEL_BOLD, INFINITY),
              (Vec){panel.left + PADDING, panel.top + 8}, HUD_ACCENT);
    hud_write(hud,
              hud_short_label(hud, "Click: show or hide   Right click: alone", LABEL_SMALL,
                              panel.right - panel.left - PADDING),
              (Vec){panel.left + PADDING, panel.bottom - FOOTER + 5}, HUD_DIM);

    int selected = selected_index(list, rows);
    for (int i = list->first; i < list->first + list->rows_shown; i++) {
        double top = panel.top + HEADER + (i - list->first) * ROW;
        if (i == selected || i == index_at(list, pointer))
            hud_fill(hud, (Box){panel.left, top, panel.right, top + ROW},
                     i == selected ? HUD_SELECTED : HUD_HOVERED);
        draw_row(list, hud, &g_array_index(rows, Row, i), top);
    }
    if (list->rows_shown < count) {
        double top = panel.top + HEADER + height * list->first / count;
        double length = greater(height * list->rows_shown / count, 6);
        hud_fill(hud, (Box){panel.right - 5, top, panel.right - 2, top + length}, HUD_DIM);
    }
}
