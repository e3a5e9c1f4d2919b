/* The tiles that LDtk's rules make. Those of a cell depend only on the rules, the seed and the
 * values within a rule's reach of it. So a side's tiles are right for the result wherever that side
 * had the result's rules and values. For the other cells the rules are run again, and where that
 * cannot be done there is a conflict. */
#include "compare/marks.h"
#include "compare/merge/disputes.h"
#include "compare/merge/ldtk/ldtk.h"
#include "compare/merge/ldtk/rerun.h"
#include "compare/merge/ldtk/tile_list.h"
#include "compare/merge/meaning.h"

typedef struct {
    Merger *merger;
    Piece *layer;
    Size size;
    LayerRules rules;
    const Piece *versions[SIDES]; /* all NULL if the merge added the layer */
    TileStacks tiles[SIDES];
    TileGrid *stale[SIDES]; /* the cells near which a side's values are not the result's */
    bool is_usable[SIDES];  /* it had the result's rules, and its cells have not moved */
} AutoLayer;

typedef struct {
    TileGrid *marks;
    Size size;
    int reach;
} Spread;

static void mark_around_change(int x, int y, const Cell *cells, void *context)
{
    static const Cell ONES[LARGEST_PATTERN] = {1, 1, 1, 1, 1, 1, 1, 1, 1};
    const Spread *spread = context;
    int left = MAX(0, x - spread->reach);
    int width = MIN(spread->size.width, x + spread->reach + 1) - left;
    if (cells[0] == cells[1] || width <= 0)
        return;
    for (int row = MAX(0, y - spread->reach); row < MIN(spread->size.height, y + spread->reach + 1);
         row++)
        tile_grid_set_row(spread->marks, left, row, ONES, width);
}

static bool is_source(const AutoLayer *auto_layer, const Piece *other)
{
    if (piece_says(auto_layer->layer, "__type", "IntGrid"))
        return other == auto_layer->layer;
    if (!ldtk_definition_of(other)) /* a level file does not say which it is */
        return piece_says(other, "__type", "IntGrid");
    return ldtk_definition_of(other) == auto_layer->rules.source;
}

/* How far a change in another layer of the level reaches into this one; -1 if not at all. */
static int reach_of(const AutoLayer *auto_layer, const Piece *other)
{
    const Match *killer = auto_layer->rules.killer;
    if (is_source(auto_layer, other))
        return auto_layer->rules.reach;
    return killer && killer == ldtk_definition_of(other) ? 0 : -1;
}

/* Marks where the values of two versions differ. SIDE_RESULT stands for the merged tree. */
static TileGrid *find_differences(const AutoLayer *auto_layer, Side first, Side second)
{
    Spread spread = {grid_create(auto_layer->merger->pool), auto_layer->size};
    FOR_EACH_PIECE(other, auto_layer->layer->parent) {
        spread.reach = reach_of(auto_layer, other);
        if (spread.reach < 0)
            continue;
        const Piece *a = ldtk_version(other->match, first);
        const Piece *b = second == SIDE_RESULT ? other : ldtk_version(other->match, second);
        grid_visit((const TileGrid *[]){a ? a->cells : NULL, b ? b->cells : NULL}, 2,
                   mark_around_change, &spread);
    }
    return spread.marks;
}

/* Rules see the level's edge, so what is near an edge that has moved is stale too. */
static bool is_near_moved_edge(const AutoLayer *auto_layer, Side side, int x, int y)
{
    Size own = ldtk_layer_size(auto_layer->versions[side]);
    int reach = auto_layer->rules.reach;
    Size size = auto_layer->size;
    return (own.width != size.width && x >= MIN(own.width, size.width) - reach) ||
           (own.height != size.height && y >= MIN(own.height, size.height) - reach);
}

/* Its uid in the result. */
static int rule_of(const Merger *merger, const Piece *tile, Side side)
{
    int uid = tile_number(tile->text, "d", 0);
    char id[16];
    g_snprintf(id, sizeof id, "%d", uid);
    const Match *rule = id_table_find(((LdtkState *)merger->state)->ids, side, "rule", id);
    return rule ? piece_integer(rule->merged, "uid", uid) : uid;
}

static uint64_t digest_at(const AutoLayer *auto_layer, Side side, int x, int y)
{
    uint64_t digest = 0;
    FOR_EACH_IN(tile, tile_stacks_at(&auto_layer->tiles[side], x, y)) {
        int numbers[] = {rule_of(auto_layer->merger, tile, side), tile_number(tile->text, "t", 0),
                         tile_number(tile->text, "f", 0),         tile_number(tile->text, "px", 0),
                         tile_number(tile->text, "px", 1),        tile_number(tile->text, "src", 0),
                         tile_number(tile->text, "src", 1)};
        for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
            digest = digest_mix(digest, (uint64_t)numbers[i]);
    }
    return digest;
}

static const Piece *list_of(const AutoLayer *auto_layer, Side side)
{
    return piece_child(auto_layer->versions[side], "autoLayerTiles");
}

static bool has_moved(const AutoLayer *auto_layer, Side side)
{
    const LdtkState *state = auto_layer->merger->state;
    return g_hash_table_contains(state->moved, owner_of(auto_layer->versions[side]));
}

/* Whether two versions made other tiles from the same values. In a level file, that is the only
 * sign that the project's rules have changed. */
static bool tiles_differ(const AutoLayer *auto_layer, Side first, Side second)
{
    if (!auto_layer->versions[first] || !auto_layer->versions[second] ||
        has_moved(auto_layer, first) || has_moved(auto_layer, second) ||
        pieces_are_spelt_alike(list_of(auto_layer, first), list_of(auto_layer, second)))
        return false;
    const TileGrid *changed = find_differences(auto_layer, first, second);
    for (int y = 0; y < auto_layer->size.height; y++)
        for (int x = 0; x < auto_layer->size.width; x++)
            if (!grid_get(changed, x, y) && !is_near_moved_edge(auto_layer, first, x, y) &&
                !is_near_moved_edge(auto_layer, second, x, y) &&
                digest_at(auto_layer, first, x, y) != digest_at(auto_layer, second, x, y))
                return true;
    return false;
}

static void find_usable_sides(AutoLayer *auto_layer)
{
    bool has_same_rules[SIDES] = {false};
    FOR_BOTH_SIDES(side)
        has_same_rules[side] =
            auto_layer->versions[side] &&
            layer_rules_read(auto_layer->merger, auto_layer->versions[side], side).digest ==
                auto_layer->rules.digest;
    bool has_hidden_change = has_same_rules[SIDE_OURS] && has_same_rules[SIDE_THEIRS] &&
                             tiles_differ(auto_layer, SIDE_OURS, SIDE_THEIRS);
    FOR_BOTH_SIDES(side) {
        auto_layer->is_usable[side] =
            has_same_rules[side] && !has_moved(auto_layer, side) &&
            !(has_hidden_change && tiles_differ(auto_layer, SIDE_BASE, other_side(side)));
        auto_layer->stale[side] = find_differences(auto_layer, side, SIDE_RESULT);
    }
}

/* SIDE_RESULT if neither side's tiles are right. */
static Side side_for_cell(const AutoLayer *auto_layer, int x, int y)
{
    FOR_BOTH_SIDES(side)
        if (auto_layer->is_usable[side] && !grid_get(auto_layer->stale[side], x, y) &&
            !is_near_moved_edge(auto_layer, side, x, y))
            return side;
    return SIDE_RESULT;
}

/* The side whose whole list is right, or SIDE_RESULT. Of two, it is the one that changed it. */
static Side side_for_layer(const AutoLayer *auto_layer)
{
    Side found = SIDE_RESULT;
    FOR_BOTH_SIDES(side) {
        Size own = ldtk_layer_size(auto_layer->versions[side]);
        if (auto_layer->is_usable[side] && tile_grid_chunk_count(auto_layer->stale[side]) == 0 &&
            own.width == auto_layer->size.width && own.height == auto_layer->size.height &&
            (found == SIDE_RESULT ||
             pieces_are_spelt_alike(list_of(auto_layer, found), list_of(auto_layer, SIDE_BASE))))
            found = side;
    }
    return found;
}

/* Whose tiles a cell keeps while it is a conflict. */
static Side side_for_conflicts(const AutoLayer *auto_layer)
{
    Side first = auto_layer->merger->request->preferred == SIDE_THEIRS ? SIDE_THEIRS : SIDE_OURS;
    Side second = other_side(first);
    bool is_second_better = auto_layer->is_usable[second] && !auto_layer->is_usable[first];
    return is_second_better || !auto_layer->versions[first] ? second : first;
}

typedef struct {
    guint rank, index; /* of its rule, and among the tiles */
    const char *text;
} Tile;

static int compare_tiles(const void *first, const void *second)
{
    const Tile *a = first;
    const Tile *b = second;
    return a->rank != b->rank ? (a->rank > b->rank) - (a->rank < b->rank)
                              : (a->index > b->index) - (a->index < b->index);
}

/* The array's length if it is not there. */
static guint index_of(const GArray *uids, int uid)
{
    guint index = 0;
    while (index < uids->len && g_array_index(uids, int, index) != uid)
        index++;
    return index;
}

/* LDtk lists tiles by rule, the last rule first. Without the rules, the sides' lists show that. */
static GArray *rules_in_order(const AutoLayer *auto_layer)
{
    GArray *uids = g_array_new(FALSE, FALSE, sizeof(int));
    g_autoptr(GPtrArray) rules =
        pieces_in_scope(ldtk_version(ldtk_definition_of(auto_layer->layer), SIDE_RESULT), "rule");
    FOR_EACH_IN(rule, rules) {
        int uid = piece_integer(rule, "uid", 0);
        g_array_prepend_val(uids, uid);
    }
    FOR_BOTH_SIDES(side) {
        guint next = 0;
        int last = -1;
        FOR_EACH_PIECE(tile, list_of(auto_layer, side)) {
            int uid = rule_of(auto_layer->merger, tile, side);
            if (uid == last)
                continue;
            last = uid;
            guint index = index_of(uids, uid);
            if (index == uids->len) {
                index = next;
                g_array_insert_val(uids, index, uid);
            }
            next = index + 1;
        }
    }
    return uids;
}

static void sort_by_rule(const AutoLayer *auto_layer, GPtrArray *texts)
{
    g_autoptr(GArray) rules = rules_in_order(auto_layer);
    g_autoptr(GArray) tiles = g_array_new(FALSE, FALSE, sizeof(Tile));
    for (guint i = 0; i < texts->len; i++) {
        Tile tile = {index_of(rules, tile_number(texts->pdata[i], "d", 0)), i, texts->pdata[i]};
        g_array_append_val(tiles, tile);
    }
    g_array_sort(tiles, compare_tiles);
    for (guint i = 0; i < texts->len; i++)
        texts->pdata[i] = (char *)g_array_index(tiles, Tile, i).text;
}

static const char *with_final_uid(const Merger *merger, const Piece *tile, Side side)
{
    return tile_with_number(merger->pool, tile->text, "d", 0, rule_of(merger, tile, side));
}

static void take_cell(const AutoLayer *auto_layer, Side side, int x, int y, GPtrArray *texts)
{
    const Merger *merger = auto_layer->merger;
    FOR_EACH_IN(tile, tile_stacks_at(&auto_layer->tiles[side], x, y))
        g_ptr_array_add(texts,
                        (char *)tile_with_number(merger->pool, with_final_uid(merger, tile, side),
                                                 "d", 1, y * auto_layer->size.width + x));
}

static void merge_cells(const AutoLayer *auto_layer, GPtrArray *texts, TileGrid *conflicts)
{
    Rerun *rerun = rerun_start(auto_layer->merger, auto_layer->layer, &auto_layer->rules);
    for (int y = 0; y < auto_layer->size.height; y++) {
        for (int x = 0; x < auto_layer->size.width; x++) {
            Side side = side_for_cell(auto_layer, x, y);
            if (side != SIDE_RESULT) {
                take_cell(auto_layer, side, x, y, texts);
            } else if (!rerun || !rerun_cell(rerun, x, y, texts)) {
                grid_set(conflicts, x, y, 1);
                take_cell(auto_layer, side_for_conflicts(auto_layer), x, y, texts);
            }
        }
    }
    sort_by_rule(auto_layer, texts);
}

/* One conflict covers them all, since one action in LDtk mends them all. */
static void dispute_tiles(const AutoLayer *auto_layer, const TileGrid *conflicts)
{
    g_autoptr(GArray) cells = grid_list(conflicts);
    if (cells->len == 0)
        return;
    Merger *merger = auto_layer->merger;
    const Piece *layer = auto_layer->layer;
    g_autofree char *name = piece_in_words(layer);
    Conflict *conflict = layer->match ? dispute_cells(merger, layer->match, marks_bounds(cells))
                                      : dispute_aspect(merger, owner_of(layer)->match, name);
    conflict->values[SIDE_BASE] = g_strdup("auto-layer tiles for neither side's edits");
    conflict->values[SIDE_OURS] = g_strdup("auto-layer tiles for our edits alone");
    conflict->values[SIDE_THEIRS] = g_strdup("auto-layer tiles for their edits alone");
    conflict->advice =
        g_strdup("LDtk must run the rules again: switch one of this layer's off and on");
    conflict->is_settled = false;
}

void ldtk_merge_auto_tiles(Merger *merger, Piece *layer)
{
    AutoLayer auto_layer = {merger, layer, ldtk_layer_size(layer),
                            layer_rules_read(merger, layer, SIDE_RESULT)};
    bool has_tiles = auto_layer.rules.set.rules && auto_layer.rules.set.rules->len > 0;
    FOR_EACH_SIDE(side) {
        auto_layer.versions[side] = ldtk_version(layer->match, side);
        auto_layer.tiles[side] = tile_stacks_read(merger->pool, auto_layer.versions[side], true);
        has_tiles |= auto_layer.tiles[side].stacks->len > 0;
    }
    if (!has_tiles)
        return;
    find_usable_sides(&auto_layer);
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    TileGrid *conflicts = grid_create(merger->pool);
    Side side = side_for_layer(&auto_layer);
    if (side == SIDE_RESULT)
        merge_cells(&auto_layer, texts, conflicts);
    else
        FOR_EACH_IN(tile, tile_list_items(list_of(&auto_layer, side)))
            g_ptr_array_add(texts, (char *)with_final_uid(merger, tile, side));
    tile_list_write(merger, layer, "autoLayerTiles", texts);
    dispute_tiles(&auto_layer, conflicts);
}
