/* The ids of a map's objects: whether a side kept them, and the properties that refer to them. */
#include "compare/merge/disputes.h"
#include "compare/merge/meaning.h"
#include "compare/merge/numbering.h"
#include "compare/merge/tiled/tiled.h"

#define OUTLINE "name type gid x y width height"

/* One object may seem to have lost its id by chance. */
enum { FEWEST_IDS_LOST = 2 };

/* Whether something that differs in more than its place has taken the old object's id, while the
 * old object seems to be there still. Both tables hold a side's objects. */
static bool has_lost_its_id(const Piece *old, GHashTable *by_id, GHashTable *by_outline)
{
    const Piece *holder = digest_table_get(by_id, digest_of_parts(old, "id"));
    const char *rest = "name type gid width height properties";
    return piece_child(old, "id") && holder &&
           digest_of_parts(holder, OUTLINE) != digest_of_parts(old, OUTLINE) &&
           digest_of_parts(holder, rest) != digest_of_parts(old, rest) &&
           digest_table_get(by_outline, digest_of_parts(old, OUTLINE));
}

bool tiled_is_renumbered(const Match *map, Side side)
{
    int old_counter = piece_integer(map->pieces[SIDE_BASE], "nextobjectid", 0);
    if (piece_integer(map->pieces[side], "nextobjectid", old_counter) < old_counter)
        return true;
    g_autoptr(GHashTable) by_id = digest_table_create();
    g_autoptr(GHashTable) by_outline = digest_table_create();
    g_autoptr(GPtrArray) objects = pieces_in_scope(map->pieces[side], "object");
    FOR_EACH_IN(object, objects) {
        digest_table_set(by_id, digest_of_parts(object, "id"), object);
        digest_table_set(by_outline, digest_of_parts(object, OUTLINE), object);
    }
    g_autoptr(GPtrArray) old_objects = pieces_in_scope(map->pieces[SIDE_BASE], "object");
    g_autoptr(GHashTable) repeated = digest_table_create();
    g_autoptr(GHashTable) seen = digest_table_create();
    FOR_EACH_IN(old, old_objects) {
        uint64_t id = digest_of_parts(old, "id");
        digest_table_set(digest_table_get(seen, id) ? repeated : seen, id, old);
    }
    int lost = 0;
    FOR_EACH_IN(old, old_objects)
        lost += !digest_table_get(repeated, digest_of_parts(old, "id")) &&
                has_lost_its_id(old, by_id, by_outline);
    return lost >= FEWEST_IDS_LOST;
}

void tiled_resolve_references(Merger *merger, Side first, Side last)
{
    g_autoptr(IdTable) ids = id_table_create(merger);
    for (Side side = first; side <= last; side++) {
        g_autoptr(GPtrArray) things = pieces_in_scope(piece_root(merger->files[side]), NULL);
        FOR_EACH_IN(thing, things)
            if ((is_a(thing, "property") || is_a(thing, "item")) &&
                piece_says(thing, "type", "object"))
                id_table_resolve(ids, side, "object", piece_child(thing, "value"));
    }
}

/* Lists the members of classes that a side has set, by their text. */
static void gather_new_members(Piece *piece, GHashTable *members)
{
    FOR_EACH_PIECE(child, piece)
        gather_new_members(child, members);
    bool is_member = piece->type == PIECE_JSON_VALUE && piece->parent->type == PIECE_OBJECT &&
                     !piece->parent->kind && enclosing(piece, "property");
    if (!is_member || !piece->match || digest_of(piece->match->pieces[SIDE_BASE]) == piece->digest)
        return;
    if (!g_hash_table_contains(members, piece->text))
        g_hash_table_insert(members, (char *)piece->text, g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(members, piece->text), piece);
}

/* JSON does not say which members of a class refer to objects. */
static bool judge_clash(Merger *merger, G_GNUC_UNUSED const Piece *keeper, const Piece *object,
                        int new_id)
{
    const char *id = piece_value(object, "id");
    const GPtrArray *members = g_hash_table_lookup(((TiledState *)merger->state)->new_members, id);
    FOR_EACH_IN(member, members) {
        if (digest_of(member->match->pieces[object->side]) != member->digest)
            continue;
        Conflict *conflict = dispute_thing(merger, enclosing(member, "property")->match);
        conflict->advice = g_strdup_printf("if its %s means an object, make that %d", id, new_id);
        conflict->is_settled = false;
    }
    return false;
}

void tiled_number_objects(Merger *merger)
{
    TiledState *state = merger->state;
    state->new_members =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    pool_keep(merger->pool, state->new_members, (GDestroyNotify)g_hash_table_unref);
    if (is_a(piece_root(merger->merged), "map"))
        gather_new_members(merger->merged, state->new_members);
    numbering_finish(merger, "nextobjectid", judge_clash);
}
