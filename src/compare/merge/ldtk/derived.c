/* LDtk repeats some values beside the things that use them, under names that start with __. Where
 * one side changed the original and the other the user, the copy must be made again. */
#include <string.h>

#include "compare/merge/ldtk/ldtk.h"
#include "compare/merge/ldtk/tile_list.h"
#include "compare/merge/meaning.h"
#include "compare/merge/snippet.h"

static const struct {
    const char *noun, *copy, *original;
} COPIES[] = {
    {"entity", "__identifier", "identifier"}, {"entity", "__tags", "tags"},
    {"field", "__identifier", "identifier"},  {"field", "__type", "__type"},
    {"layer", "__identifier", "identifier"},  {"layer", "__opacity", "displayOpacity"},
};

static void copy_from_definition(Merger *merger, Piece *instance)
{
    const Match *definition = ldtk_definition_of(instance);
    for (size_t i = 0; i < G_N_ELEMENTS(COPIES) && definition; i++) {
        const Piece *original = piece_child(definition->merged, COPIES[i].original);
        const Piece *old = piece_child(instance, COPIES[i].copy);
        if (!is_a(instance, COPIES[i].noun) || !original || !old ||
            digest_of(piece_child(definition->pieces[SIDE_OURS], COPIES[i].original)) ==
                digest_of(piece_child(definition->pieces[SIDE_THEIRS], COPIES[i].original)))
            continue;
        Piece *copy = snippet_replace(merger, instance, COPIES[i].copy, original);
        *copy = (Piece){copy->type,         .name = old->name,          .value = copy->value,
                        .parent = instance, .children = copy->children, .lead = old->lead,
                        .head = old->head,  .text = copy->text,         .gap = old->gap,
                        .tail = copy->tail};
    }
}

static bool has_same_place(const Piece *entity, const Piece *version)
{
    if (!version)
        return false;
    const Piece *pairs[][2] = {{entity, version},
                               {enclosing(entity, "level"), enclosing(version, "level")}};
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++)
        FOR_EACH_PIECE(value, pairs[i][0])
            if (words_have("px __grid __worldX __worldY worldX worldY", value->name) &&
                g_strcmp0(value->value, piece_value(pairs[i][1], value->name)) != 0)
                return false;
    return true;
}

static void place_entity(Merger *merger, Piece *entity)
{
    const Piece *level = enclosing(entity, "level");
    GHashTable *resized = ((LdtkState *)merger->state)->resized;
    if (!g_hash_table_contains(resized, match_piece(level->match)) &&
        (has_same_place(entity, entity->match->pieces[SIDE_OURS]) ||
         has_same_place(entity, entity->match->pieces[SIDE_THEIRS])))
        return;
    Vec pixel = ldtk_pair(entity, "px");
    if (piece_child(entity, "__worldX")) {
        piece_set_number(merger->pool, entity, "__worldX",
                         pixel.x + piece_number(level, "worldX", 0));
        piece_set_number(merger->pool, entity, "__worldY",
                         pixel.y + piece_number(level, "worldY", 0));
    }
    /* An entity that stands on a cell's edge is in the cell before that. */
    Vec pivot = ldtk_pair(entity, "__pivot");
    int side = MAX(1, piece_integer(owner_of(entity), "__gridSize", 1));
    Piece *cell = piece_child(entity, "__grid");
    if (cell)
        piece_set_raw(cell, pool_printf(merger->pool, "[%d,%d]",
                                        floor_to_int(pixel.x - (pivot.x == 1)) / side,
                                        floor_to_int(pixel.y - (pivot.y == 1)) / side));
}

static void refresh_entry(Merger *merger, Piece *entry)
{
    const char *iid =
        piece_value(entry, piece_child(entry, "iids") ? "iids.entityIid" : "entityIid");
    const Match *entity =
        iid ? id_table_find(((LdtkState *)merger->state)->ids, SIDE_OURS, "entity", iid) : NULL;
    if (entity && !entity->merged) {
        piece_remove(entry);
        return;
    }
    static const char *const NAMES[][2] = {
        {"worldX", "__worldX"}, {"worldY", "__worldY"}, {"widPx", "width"}, {"heiPx", "height"}};
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES) && entity; i++)
        if (piece_child(entry, NAMES[i][0]) && piece_child(entity->merged, NAMES[i][1]))
            piece_set_number(merger->pool, entry, NAMES[i][0],
                             piece_number(entity->merged, NAMES[i][1], 0));
}

void ldtk_refresh_derived(Merger *merger)
{
    g_autoptr(GPtrArray) things = pieces_anywhere(merger->merged, NULL);
    FOR_EACH_IN(thing, things) {
        copy_from_definition(merger, thing);
        if (is_a(thing, "entity") && enclosing(thing, "level"))
            place_entity(merger, thing);
        if (is_a(thing, "project") || is_a(thing, "world"))
            ldtk_refresh_neighbours(merger, thing);
    }
    FOR_EACH_IN(thing, things)
        if (is_a(thing, "entry"))
            refresh_entry(merger, thing);
}
