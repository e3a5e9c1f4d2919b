/* The steps of a merge, for LDtk's projects and level files. */
#include "compare/merge/ldtk/ldtk.h"

#include <string.h>

#include "compare/merge/disputes.h"
#include "compare/merge/ldtk/json_layout.h"
#include "compare/merge/matching.h"
#include "compare/merge/meaning.h"

static void free_state(void *block)
{
    LdtkState *state = block;
    g_clear_pointer(&state->ids, id_table_free);
    g_ptr_array_unref(state->stacks);
    g_hash_table_unref(state->indexes);
    g_hash_table_unref(state->cells_as_read);
    g_hash_table_unref(state->resized);
    g_hash_table_unref(state->moved);
    g_free(state);
}

static LdtkState *create_state(Merger *merger)
{
    LdtkState *state = pool_keep(merger->pool, g_new0(LdtkState, 1), free_state);
    state->stacks = g_ptr_array_new();
    g_ptr_array_add(state->stacks, NULL);
    state->indexes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    state->cells_as_read = g_hash_table_new(NULL, NULL);
    state->resized = g_hash_table_new(NULL, NULL);
    state->moved = g_hash_table_new(NULL, NULL);
    return state;
}

static bool is_minified(const Piece *file)
{
    Piece **members = pieces_start(piece_children(piece_root(file)));
    return members && !*members[0]->lead;
}

static bool has_ldtk_layout(const Piece *file)
{
    g_autoptr(GString) text = g_string_new(NULL);
    piece_print(file, text);
    g_autofree char *laid_out = json_in_ldtk_layout(text->str, is_minified(file));
    return strcmp(laid_out, text->str) == 0;
}

static void find_layout(const Merger *merger, LdtkState *state)
{
    Piece *const *files = merger->files;
    uint64_t are_minified[SIDES];
    FOR_EACH_SIDE(side)
        are_minified[side] = is_minified(files[side]);
    state->is_minified = are_minified[numbers_winner(are_minified, SIDE_OURS)];
    state->has_ldtk_layout =
        has_ldtk_layout(files[SIDE_OURS]) && has_ldtk_layout(files[SIDE_THEIRS]);
}

static char *lay_out(const Merger *merger, const char *text)
{
    const LdtkState *state = merger->state;
    return state->has_ldtk_layout ? json_in_ldtk_layout(text, state->is_minified) : NULL;
}

static void align_level(Merger *merger, Match *level)
{
    match_kind(merger, level, "layer");
    g_autoptr(GPtrArray) layers = matches_in_scope(level, "layer");
    for (guint i = 0; i < layers->len; i++) {
        Match *layer = layers->pdata[i];
        layer->is_whole |= !ldtk_cells_are_comparable(layer);
        FOR_BOTH_SIDES(side) { /* each side's LDtk has drawn its own for a new layer */
            Piece *seed =
                layer->pieces[SIDE_BASE] ? NULL : piece_child(layer->pieces[side], "seed");
            if (seed)
                seed->is_derived = true;
        }
    }
    const Piece *ours = level->pieces[SIDE_OURS];
    const Piece *theirs = level->pieces[SIDE_THEIRS];
    if (!ours || !theirs)
        return;
    /* Two level files under one name may be two levels. */
    const char *our_iid = piece_value(ours, "iid");
    const char *their_iid = piece_value(theirs, "iid");
    level->is_whole |=
        !level->pieces[SIDE_BASE] || (our_iid && their_iid && strcmp(our_iid, their_iid) != 0);
    if (!level->is_whole)
        ldtk_undo_resize(merger, level);
}

static bool align(Merger *merger)
{
    LdtkState *state = merger->state = create_state(merger);
    find_layout(merger, state);
    FOR_EACH_SIDE(side)
        if (!ldtk_read_cells(merger, side))
            return false;
    Match *root = match_roots(merger);
    for (const Kind *kind = LDTK_KINDS; kind->noun; kind++)
        if (kind->counter)
            match_kind(merger, root, kind->noun);
    g_autoptr(IdTable) uids = id_table_create(merger);
    FOR_EACH_SIDE(side)
        ldtk_resolve_uids(merger, uids, side);
    FOR_EACH_SIDE(side)
        ldtk_drop_leftover_instances(merger, side);
    meaning_update_all(merger);
    g_autoptr(GPtrArray) levels = matches_in_scope(root, "level");
    if (is_a(match_piece(root), "level"))
        g_ptr_array_add(levels, root);
    for (guint i = 0; i < levels->len; i++)
        align_level(merger, levels->pdata[i]);
    meaning_update_all(merger);
    match_everything(merger);
    state->ids = id_table_create(merger);
    FOR_EACH_SIDE(side)
        ldtk_resolve_field_values(merger, state->ids, side);
    meaning_update_all(merger);
    return true;
}

/* Level files use uids too, and a merge of the project cannot change those. Things of two kinds
 * are never mistaken for each other, so they may share one. */
static bool judge_clash(Merger *merger, const Piece *keeper, const Piece *other, int new_id)
{
    if (!piece_says(piece_root(merger->merged), "externalLevels", "true") || is_a(other, "enum"))
        return false;
    if (keeper->kind != other->kind)
        return true;
    Conflict *conflict = dispute_aspect(merger, other->match, "uid");
    g_autofree char *first = piece_in_words(keeper);
    g_autofree char *second = piece_in_words(other);
    int uid = piece_integer(other, "uid", 0);
    conflict->values[SIDE_BASE] = g_strdup_printf("%d is free", uid);
    conflict->values[SIDE_OURS] = g_strdup_printf("%d is %s", uid, first);
    conflict->values[SIDE_THEIRS] = g_strdup_printf("%d is %s", uid, second);
    conflict->advice =
        g_strdup_printf("theirs is now %d; change that in their level files too", new_id);
    conflict->is_settled = false;
    return false;
}

/* Games and LDtk itself find things by their identifiers. */
static void dispute_namesakes(Merger *merger)
{
    g_autoptr(GHashTable) named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) things = pieces_in_scope(piece_root(merger->merged), NULL);
    FOR_EACH_IN(thing, things) {
        const char *name = thing->kind->counter ? piece_value(thing, "identifier") : NULL;
        if (!name)
            continue;
        char *key = g_strdup_printf("%u %s", thing->parent->match->serial, name);
        const Piece *first = g_hash_table_lookup(named, key);
        g_hash_table_insert(named, key, thing);
        bool is_new = first != NULL;
        FOR_BOTH_SIDES(side)
            is_new &= !first || !piece_says(first->match->pieces[side], "identifier", name) ||
                      !piece_says(thing->match->pieces[side], "identifier", name);
        if (!is_new)
            continue;
        Conflict *conflict = dispute_aspect(merger, thing->match, "identifier");
        conflict->values[SIDE_BASE] = g_strdup("free");
        FOR_BOTH_SIDES(side) {
            const Piece *own =
                piece_says(first->match->pieces[side], "identifier", name) ? first : thing;
            conflict->values[side] = g_strdup_printf("that of the %s with the uid %d",
                                                     own->kind->noun, piece_integer(own, "uid", 0));
        }
        conflict->advice = g_strdup("both are kept; rename one");
        conflict->is_settled = false;
    }
}

/* A layer is merged as a part of its level. One that lies anywhere else is left as it is. */
static GPtrArray *layers_of_levels(const Piece *file)
{
    GPtrArray *layers = pieces_anywhere(file, "layer");
    guint count = 0;
    FOR_EACH_IN(layer, layers)
        if (is_a(owner_of(layer), "level") && layer->type == PIECE_OBJECT)
            layers->pdata[count++] = layer;
    g_ptr_array_set_size(layers, (int)count);
    return layers;
}

static void finish(Merger *merger)
{
    const LdtkState *state = merger->state;
    numbering_finish(merger, "nextUid", judge_clash);
    dispute_namesakes(merger);
    g_autoptr(GPtrArray) layers = layers_of_levels(merger->merged);
    FOR_EACH_IN(layer, layers) {
        if (g_hash_table_contains(state->resized, match_piece(owner_of(layer)->match))) {
            ldtk_fit_layer(merger, layer);
            if (!ldtk_admit_layer(merger, SIDE_RESULT, layer))
                return;
            ldtk_dispute_entities_cut_off(merger, layer);
        }
        ldtk_follow_layer_definition(merger, layer);
        ldtk_write_cells(merger, layer);
    }
    ldtk_add_missing_instances(merger);
    g_autoptr(GPtrArray) all_layers = layers_of_levels(merger->merged);
    FOR_EACH_IN(layer, all_layers)
        ldtk_merge_auto_tiles(merger, layer);
    ldtk_refresh_derived(merger);
}

static bool read_back(Merger *merger)
{
    g_autoptr(GPtrArray) layers = layers_of_levels(merger->files[SIDE_RESULT]);
    FOR_EACH_IN(layer, layers)
        layer->is_derived = !layer->match; /* the merge added it, so it is neither side's edit */
    g_autoptr(IdTable) ids = id_table_create(merger);
    ldtk_resolve_uids(merger, ids, SIDE_RESULT);
    ldtk_resolve_field_values(merger, ids, SIDE_RESULT);
    return ldtk_read_cells(merger, SIDE_RESULT);
}

const MergeFormat LDTK_MERGE = {
    .dialect = {.opaque_lists = "gridTiles autoLayerTiles intGrid",
                .open_lists = "optionalRules params",
                .after_comma = ""},
    .kinds = LDTK_KINDS,
    .derived_prefix = "__",
    .meaning = ldtk_meaning,
    .cell_in_words = ldtk_cell_in_words,
    .align = align,
    .find_needs = ldtk_need_grid_values,
    .finish = finish,
    .mark = ldtk_mark,
    .lay_out = lay_out,
    .read_back = read_back,
};
