#include "compare/merge/ldtk/rerun.h"

#include <string.h>

#include "compare/merge/ldtk/ldtk.h"
#include "compare/merge/ldtk/tile_list.h"
#include "compare/merge/meaning.h"

/* Earlier versions of LDtk differ in which tiles hide others, and in which rules they skip. */
#define OLDEST_VERSION "1.5"

/* For one layer: cells times rules, and tiles. Past these, the tiles stay a conflict. */
enum { MOST_ATTEMPTS = 1 << 28, MOST_TILES = 1 << 21 };

struct Rerun {
    Pool *pool;
    const RuleSet *set;
    int width;
    GArray *tiles;           /* of RuleTile, for one cell */
    GHashTable *noise;       /* from key_of_noise to a Noise */
    const GPtrArray *stored; /* a side's tiles for the cell that is being compared */
    size_t tile_count;
};

static void free_rerun(void *block)
{
    Rerun *rerun = block;
    g_array_unref(rerun->tiles);
    g_hash_table_unref(rerun->noise);
    g_free(rerun);
}

static uint64_t key_of_noise(const AutoRule *rule, int x, int y)
{
    return digest_mix(rule->noise, (uint64_t)x << 32 | (uint64_t)y);
}

static Noise recall_noise(const AutoRule *rule, int x, int y, void *context)
{
    uint64_t key = key_of_noise(rule, x, y);
    return (Noise)GPOINTER_TO_INT(g_hash_table_lookup(((Rerun *)context)->noise, &key));
}

/* What is known already stands, so a side that contradicts it fails the comparison. */
static Noise learn_noise(const AutoRule *rule, int x, int y, void *context)
{
    Rerun *rerun = context;
    Noise noise = recall_noise(rule, x, y, rerun);
    if (noise != NOISE_UNKNOWN)
        return noise;
    noise = NOISE_FORBIDS;
    FOR_EACH_IN(tile, rerun->stored)
        if (tile_number(tile->text, "d", 0) == rule->uid)
            noise = NOISE_ALLOWS;
    uint64_t key = key_of_noise(rule, x, y);
    g_hash_table_insert(rerun->noise, g_memdup2(&key, sizeof key), GINT_TO_POINTER(noise));
    return noise;
}

static bool is_stored(const RuleTile *tile, const char *text)
{
    bool is_same = tile_number(text, "d", 0) == tile->rule->uid &&
                   tile_number(text, "t", 0) == tile->id &&
                   tile_number(text, "f", 0) == tile->flips;
    for (int axis = 0; axis < 2; axis++)
        is_same &= tile_number(text, "px", axis) == tile->pixel[axis] &&
                   tile_number(text, "src", axis) == tile->source[axis];
    return is_same;
}

static bool is_runnable(const LayerRules *rules, Size size)
{
    return rules->can_run &&
           (double)size.width * size.height * rules->set.rules->len <= MOST_ATTEMPTS;
}

static bool reproduces(Merger *merger, Rerun *rerun, const Piece *layer, Side side)
{
    LayerRules rules = layer_rules_read(merger, layer, side);
    Size size = ldtk_layer_size(layer);
    TileStacks stored = tile_stacks_read(merger->pool, layer, true);
    if (!is_runnable(&rules, size) ||
        !ldtk_is_at_least(piece_root(merger->files[side]), OLDEST_VERSION))
        return false;
    for (int y = 0; y < size.height; y++) {
        for (int x = 0; x < size.width; x++) {
            rerun->stored = tile_stacks_at(&stored, x, y);
            rule_engine_run(&rules.set, x, y, learn_noise, rerun, rerun->tiles);
            if (rerun->tiles->len != (rerun->stored ? rerun->stored->len : 0))
                return false;
            for (guint i = 0; i < rerun->tiles->len; i++)
                if (!is_stored(&g_array_index(rerun->tiles, RuleTile, i),
                               ((const Piece *)rerun->stored->pdata[i])->text))
                    return false;
        }
    }
    return true;
}

/* The side's own version of the layer. If only the other side has the level, then the first layer
 * of the same definition that has tiles, which tests this side's rules too. */
static const Piece *find_sample(const Merger *merger, const Piece *layer, Side side)
{
    if (ldtk_version(layer->match, side))
        return layer->match->pieces[side];
    g_autoptr(GPtrArray) levels = pieces_in_scope(piece_root(merger->files[side]), "level");
    FOR_EACH_IN(level, levels)
        FOR_EACH_PIECE(other, piece_child(level, "layerInstances"))
            if (ldtk_definition_of(other) == ldtk_definition_of(layer) &&
                pieces_start(piece_children(piece_child(other, "autoLayerTiles"))))
                return other;
    return NULL;
}

Rerun *rerun_start(Merger *merger, const Piece *layer, const LayerRules *rules)
{
    Size size = ldtk_layer_size(layer);
    if (!is_runnable(rules, size) || !ldtk_is_at_least(piece_root(merger->merged), OLDEST_VERSION))
        return NULL;
    Rerun *rerun = pool_keep(merger->pool, g_new(Rerun, 1), free_rerun);
    *rerun =
        (Rerun){merger->pool, &rules->set, size.width, g_array_new(FALSE, FALSE, sizeof(RuleTile)),
                g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL)};
    FOR_BOTH_SIDES(side) {
        const Piece *sample = find_sample(merger, layer, side);
        if (sample && !reproduces(merger, rerun, sample, side))
            return NULL;
    }
    return rerun;
}

bool rerun_cell(Rerun *rerun, int x, int y, GPtrArray *texts)
{
    if (rerun->tile_count > MOST_TILES ||
        !rule_engine_run(rerun->set, x, y, recall_noise, rerun, rerun->tiles))
        return false;
    rerun->tile_count += rerun->tiles->len;
    for (guint i = 0; i < rerun->tiles->len; i++) {
        const RuleTile *tile = &g_array_index(rerun->tiles, RuleTile, i);
        g_ptr_array_add(
            texts, (char *)pool_printf(rerun->pool,
                                       "{ \"px\": [%d,%d], \"src\": [%d,%d], \"f\": %d, \"t\": "
                                       "%d, \"d\": [%d,%d], \"a\": %s }",
                                       tile->pixel[0], tile->pixel[1], tile->source[0],
                                       tile->source[1], tile->flips, tile->id, tile->rule->uid,
                                       y * rerun->width + x, tile->rule->alpha_text));
    }
    return true;
}
