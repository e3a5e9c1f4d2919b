/* The tiles that LDtk's rules make. Those of a cell depend only on the rules, the seed and the
 * values within a rule's reach of it. So a side's tiles are right for the result wherever that side
 * had the result's rules and values. A cell for which neither side did is a conflict. */
#include <string.h>

#include "compare/merge/disputes.h"
#include "compare/merge/grid.h"
#include "compare/merge/ldtk/ldtk.h"
#include "compare/merge/ldtk/tile_list.h"
#include "compare/merge/meaning.h"

/* Half of LDtk's largest pattern, for a level file, which does not have the rules. */
enum { FURTHEST_REACH = 4 };

typedef struct {
    Merger *merger;
    Piece *layer;
    const Match *definition; /* or NULL */
    Size size;
    int reach;
    TileStacks tiles[SIDES];
    TileGrid *stale[SIDES]; /* the cells near which a version's values are not the result's */
    bool is_usable[SIDES];
} AutoLayer;

typedef struct {
    TileGrid *marks;
    Size size;
    int reach;
} Spread;

static void mark_around_change(int x, int y, const Cell *cells, void *context)
{
    static const Cell ONES[2 * FURTHEST_REACH + 1] = {1, 1, 1, 1, 1, 1, 1, 1, 1};
    const Spread *spread = context;
    if (cells[0] == cells[1])
        return;
    int left = MAX(0, x - spread->reach);
    int width = MIN(spread->size.width, x + spread->reach + 1) - left;
    for (int row = MAX(0, y - spread->reach); row < MIN(spread->size.height, y + spread->reach + 1);
         row++)
        tile_grid_set_row(spread->marks, left, row, ONES, width);
}

/* How far a change in another layer of the level reaches into this one; -1 if not at all. */
static int reach_of(const AutoLayer *auto_layer, const Piece *other)
{
    bool has_own_values = piece_says(auto_layer->layer, "__type", "IntGrid");
    if (other == auto_layer->layer)
        return has_own_values ? auto_layer->reach : -1;
    const Piece *definition = auto_layer->definition ? auto_layer->definition->merged : NULL;
    if (!definition)
        return !has_own_values && piece_says(other, "__type", "IntGrid") ? auto_layer->reach : -1;
    const Piece *source = piece_child(definition, "autoSourceLayerDefUid");
    const Piece *killer = piece_child(definition, "autoTilesKilledByOtherLayerUid");
    if (!has_own_values && source && source->target && source->target == ldtk_definition_of(other))
        return auto_layer->reach;
    return killer && killer->target && killer->target == ldtk_definition_of(other) ? 0 : -1;
}

/* Marks where the values of two versions differ. SIDE_RESULT stands for the merged tree. */
static TileGrid *find_differences(const AutoLayer *auto_layer, Side first, Side second)
{
    Spread spread = {grid_create(auto_layer->merger->pool), auto_layer->size};
    FOR_EACH_PIECE(other, auto_layer->layer->parent) {
        spread.reach = other->match ? reach_of(auto_layer, other) : -1;
        if (spread.reach < 0)
            continue;
        const Piece *a = other->match->pieces[first];
        const Piece *b = second == SIDE_RESULT ? other : other->match->pieces[second];
        grid_visit((const TileGrid *[]){a ? a->cells : NULL, b ? b->cells : NULL}, 2,
                   mark_around_change, &spread);
    }
    return spread.marks;
}

/* Rules see the level's edge, so what is near an edge that has moved is stale too. */
static bool is_near_moved_edge(const AutoLayer *auto_layer, Side side, int x, int y)
{
    Size own = ldtk_layer_size(auto_layer->layer->match->pieces[side]);
    Size size = auto_layer->size;
    return (own.width != size.width && x >= MIN(own.width, size.width) - auto_layer->reach) ||
           (own.height != size.height && y >= MIN(own.height, size.height) - auto_layer->reach);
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

static uint64_t digest_of_definition(const Piece *definition)
{
    uint64_t digest = 0;
    FOR_EACH_PIECE(value, definition)
        if (words_have("autoRuleGroups autoSourceLayerDefUid autoTilesKilledByOtherLayerUid",
                       value->name))
            digest += value->digest;
    return digest;
}

static bool has_new_rules(const Match *definition, Side side)
{
    uint64_t own = digest_of_definition(definition->pieces[side]);
    return own != digest_of_definition(definition->pieces[SIDE_BASE]) &&
           own != digest_of_definition(definition->pieces[other_side(side)]);
}

/* Of what a level chooses for its own layer. */
static uint64_t digest_of_choices(const Piece *layer)
{
    uint64_t digest = 0;
    FOR_EACH_PIECE(value, layer) {
        digest += words_have("seed __tilesetDefUid", value->name) ? value->digest : 0;
        FOR_EACH_PIECE(group, g_str_equal(value->name, "optionalRules") ? value : NULL)
            digest += group->digest;
    }
    return digest;
}

static uint64_t digest_of_rules(const AutoLayer *auto_layer, Side side)
{
    const Match *definition = auto_layer->definition;
    return digest_of_choices(auto_layer->layer->match->pieces[side]) +
           digest_of_definition(definition ? definition->pieces[side] : NULL);
}

/* Whether two versions made other tiles from the same values, by whatever cause. */
static bool rules_differ(const AutoLayer *auto_layer, Side first, Side second)
{
    if (digest_of_rules(auto_layer, first) != digest_of_rules(auto_layer, second))
        return true;
    GHashTable *moved = ((LdtkState *)auto_layer->merger->state)->moved;
    Piece *const *layers = auto_layer->layer->match->pieces;
    if (g_hash_table_contains(moved, owner_of(layers[first])) ||
        g_hash_table_contains(moved, owner_of(layers[second])))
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
    Piece *const *layers = auto_layer->layer->match->pieces;
    bool do_differ = layers[SIDE_OURS] && layers[SIDE_THEIRS] &&
                     rules_differ(auto_layer, SIDE_OURS, SIDE_THEIRS);
    FOR_BOTH_SIDES(side) {
        Side other = other_side(side);
        const Match *definition = auto_layer->definition;
        bool misses_rules = false;
        if (layers[side] && layers[other] && layers[SIDE_BASE])
            misses_rules = do_differ && rules_differ(auto_layer, SIDE_BASE, other);
        else if (layers[side]) /* the layer or the level is new */
            misses_rules =
                (definition && definition->pieces[other] && has_new_rules(definition, other)) ||
                digest_of_choices(layers[side]) != digest_of_choices(auto_layer->layer);
        auto_layer->is_usable[side] =
            layers[side] && !misses_rules &&
            !g_hash_table_contains(((LdtkState *)auto_layer->merger->state)->moved,
                                   owner_of(layers[side]));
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
        pieces_in_scope(auto_layer->definition ? auto_layer->definition->merged : NULL, "rule");
    FOR_EACH_IN(rule, rules) {
        int uid = piece_integer(rule, "uid", 0);
        g_array_prepend_val(uids, uid);
    }
    FOR_BOTH_SIDES(side) {
        guint next = 0;
        int last = -1;
        FOR_EACH_PIECE(tile,
                       piece_child(auto_layer->layer->match->pieces[side], "autoLayerTiles")) {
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

static void write_tiles(const AutoLayer *auto_layer, TileGrid *conflicts)
{
    Merger *merger = auto_layer->merger;
    Side fallback = merger->request->preferred;
    if (!auto_layer->is_usable[fallback])
        fallback =
            auto_layer->is_usable[SIDE_OURS] || !auto_layer->layer->match->pieces[SIDE_THEIRS]
                ? SIDE_OURS
            : auto_layer->is_usable[SIDE_THEIRS] || !auto_layer->layer->match->pieces[SIDE_OURS]
                ? SIDE_THEIRS
                : SIDE_OURS;
    g_autoptr(GArray) rules = rules_in_order(auto_layer);
    g_autoptr(GArray) tiles = g_array_new(FALSE, FALSE, sizeof(Tile));
    for (int y = 0; y < auto_layer->size.height; y++) {
        for (int x = 0; x < auto_layer->size.width; x++) {
            Side side = side_for_cell(auto_layer, x, y);
            if (side == SIDE_RESULT) {
                grid_set(conflicts, x, y, 1);
                side = fallback;
            }
            FOR_EACH_IN(piece, tile_stacks_at(&auto_layer->tiles[side], x, y)) {
                int uid = rule_of(merger, piece, side);
                const char *text = tile_with_number(merger->pool, piece->text, "d", 0, uid);
                Tile tile = {
                    index_of(rules, uid), tiles->len,
                    tile_with_number(merger->pool, text, "d", 1, y * auto_layer->size.width + x)};
                g_array_append_val(tiles, tile);
            }
        }
    }
    g_array_sort(tiles, compare_tiles);
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    for (guint i = 0; i < tiles->len; i++)
        g_ptr_array_add(texts, (char *)g_array_index(tiles, Tile, i).text);
    tile_list_write(merger, auto_layer->layer, "autoLayerTiles", texts);
}

static void dispute_regions(const AutoLayer *auto_layer, TileGrid *conflicts)
{
    g_autoptr(GPtrArray) regions = grid_take_regions(conflicts);
    for (guint i = 0; i < regions->len; i++) {
        Conflict *conflict = dispute_cells(auto_layer->merger, auto_layer->layer->match,
                                           grid_bounds(regions->pdata[i]));
        conflict->values[SIDE_BASE] = g_strdup("auto-layer tiles for neither side's edits");
        conflict->values[SIDE_OURS] = g_strdup("auto-layer tiles for our edits alone");
        conflict->values[SIDE_THEIRS] = g_strdup("auto-layer tiles for their edits alone");
        conflict->advice =
            g_strdup("LDtk must run the rules again: switch one of this layer's off and on");
        conflict->is_settled = false;
    }
}

void ldtk_merge_auto_tiles(Merger *merger, Piece *layer)
{
    AutoLayer auto_layer = {merger, layer, ldtk_definition_of(layer), ldtk_layer_size(layer)};
    const Piece *definition = auto_layer.definition ? auto_layer.definition->merged : NULL;
    g_autoptr(GPtrArray) rules = pieces_in_scope(definition, "rule");
    auto_layer.reach = definition ? 0 : FURTHEST_REACH;
    FOR_EACH_IN(rule, rules)
        auto_layer.reach =
            CLAMP(piece_integer(rule, "size", 0) / 2, auto_layer.reach, FURTHEST_REACH);
    bool has_tiles = rules->len > 0;
    FOR_EACH_SIDE(side) {
        auto_layer.tiles[side] = tile_stacks_read(merger->pool, layer->match->pieces[side], true);
        has_tiles |= auto_layer.tiles[side].stacks->len > 0;
    }
    if (!has_tiles)
        return;
    find_usable_sides(&auto_layer);
    TileGrid *conflicts = grid_create(merger->pool);
    write_tiles(&auto_layer, conflicts);
    dispute_regions(&auto_layer, conflicts);
}
