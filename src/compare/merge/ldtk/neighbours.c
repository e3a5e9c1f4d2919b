/* Each level lists those that it touches or overlaps. If both sides added, moved or removed levels,
 * neither side's lists are right, so they are worked out again by LDtk's rule. */
#include "compare/merge/ldtk/ldtk.h"
#include "compare/merge/ldtk/tile_list.h"
#include "compare/merge/meaning.h"

typedef struct {
    const Piece *level;
    Box box;
    int depth;
} Placed;

static Placed placed_of(const Piece *level)
{
    Vec corner = {piece_number(level, "worldX", 0), piece_number(level, "worldY", 0)};
    return (Placed){level,
                    {corner.x, corner.y, corner.x + piece_number(level, "pxWid", 0),
                     corner.y + piece_number(level, "pxHei", 0)},
                    piece_integer(level, "worldDepth", 0)};
}

static uint64_t digest_of_layout(const Piece *world)
{
    uint64_t digest = 0;
    FOR_EACH_PIECE(level, piece_child(world, "levels")) {
        digest = digest_mix(digest, level->match ? level->match->serial : 0);
        FOR_EACH_PIECE(value, level)
            if (words_have("worldX worldY worldDepth pxWid pxHei", value->name))
                digest = digest_mix(digest, digest_of_text(value->value));
    }
    return digest;
}

/* Where `b` lies as seen from `a`; NULL if it is no neighbour. */
static const char *direction_of(const Placed *a, const Placed *b, bool of_overlap)
{
    Box own = a->box;
    Box other = b->box;
    Box shared = box_intersect(own, other);
    if (of_overlap != (shared.left < shared.right && shared.top < shared.bottom))
        return NULL;
    if (of_overlap)
        return abs(b->depth - a->depth) > 1
                   ? NULL
                   : (const char *[]){"<", "o", ">"}[b->depth - a->depth + 1];
    if (a->depth != b->depth || !boxes_meet(own, other))
        return NULL;
    static const char *const DIRECTIONS[3][3] = {
        {"nw", "n", "ne"}, {"w", NULL, "e"}, {"sw", "s", "se"}};
    return DIRECTIONS[1 + (other.top >= own.bottom) - (other.bottom <= own.top)]
                     [1 + (other.left >= own.right) - (other.right <= own.left)];
}

/* LDtk 1.4 added overlaps, and 1.5.3 corners. */
static bool is_listed(const char *direction, const Piece *project)
{
    bool is_corner = direction[1] != '\0';
    bool is_overlap = words_have("< o >", direction);
    return ldtk_is_at_least(project, is_corner ? "1.5.3" : is_overlap ? "1.4" : "0");
}

/* Whether only one side changed the layout, and the result has that side's. */
static bool has_layout_of_one_side(const Piece *world)
{
    uint64_t layouts[SIDES];
    FOR_EACH_SIDE(side)
        layouts[side] = digest_of_layout(world->match->pieces[side]);
    return !numbers_conflict(layouts) &&
           digest_of_layout(world) == layouts[numbers_winner(layouts, SIDE_OURS)];
}

static const char *entry_for(Pool *pool, const Piece *level, const char *direction)
{
    const Piece *iid = piece_child(level, "iid");
    const Piece *id = iid ? iid : piece_child(level, "uid");
    return pool_printf(pool, "{ \"level%s\": %s, \"dir\": \"%s\" }", iid ? "Iid" : "Uid",
                       id && id->value ? id->text : "null", direction);
}

void ldtk_refresh_neighbours(Merger *merger, const Piece *world)
{
    if (!(piece_says(world, "worldLayout", "Free") ||
          piece_says(world, "worldLayout", "GridVania")) ||
        has_layout_of_one_side(world))
        return;
    g_autoptr(GArray) levels = g_array_new(FALSE, FALSE, sizeof(Placed));
    FOR_EACH_PIECE(level, piece_child(world, "levels")) {
        Placed placed = placed_of(level);
        g_array_append_val(levels, placed);
    }
    for (guint i = 0; i < levels->len; i++) {
        const Placed *own = &g_array_index(levels, Placed, i);
        Piece *list = piece_child(own->level, "__neighbours");
        if (!list)
            continue;
        g_autoptr(GPtrArray) entries = g_ptr_array_new();
        for (guint k = 0; k < 2 * levels->len; k++) { /* those that overlap come first */
            const Placed *other = &g_array_index(levels, Placed, k % levels->len);
            const char *direction = other == own ? NULL : direction_of(own, other, k < levels->len);
            if (direction && is_listed(direction, piece_root(merger->merged)))
                g_ptr_array_add(entries, (char *)entry_for(merger->pool, other->level, direction));
        }
        piece_set_raw(list, list_on_one_line(merger->pool, entries));
    }
}
