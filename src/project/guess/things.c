#include "project/guess/things.h"

static bool is_blank(const Tile *tile)
{
    return tile->art.image && tile->art.coverage == COVERAGE_EMPTY && !tile->contours &&
           !tile->properties;
}

/* Most tiles say nothing of themselves. All such tiles in a layer have the same match. */
static bool is_plain(const Tile *tile)
{
    return !tile->class_name && !tile->properties && !tile->contours;
}

/* In a layer that also has visible tiles, a blank tile means that the cell is free. */
static void add_tiles(GArray *things, const Node *layer)
{
    const GPtrArray *tiles = layer->tile_layer.map->tiles;
    g_autofree bool *is_used = g_new0(bool, tiles->len);
    tile_grid_mark_tiles(layer->tile_layer.grid, is_used);
    bool has_marker = false;
    for (guint i = 1; i < tiles->len; i++)
        has_marker |= is_used[i] && !is_blank(tiles->pdata[i]);
    Match of_layer = match_layer(layer);
    Match of_plain = match_conventions(&(Thing){layer, .tile = &(Tile){0}}, of_layer);
    for (guint i = 1; i < tiles->len; i++) {
        if (!is_used[i])
            continue;
        Thing thing = {layer, NULL, tiles->pdata[i], i, has_marker && is_blank(tiles->pdata[i])};
        if (!thing.is_blank)
            thing.match = is_plain(thing.tile) ? of_plain : match_conventions(&thing, of_layer);
        g_array_append_val(things, thing);
    }
}

/* Tiles that an IntGrid's rules paint, such as grass on its walls, are only decoration. */
static bool decorates_int_grid(const Node *layer)
{
    const Node *first = node_child(layer->parent, 0);
    return !layer->tile_layer.holds_values && first->kind == NODE_TILE_LAYER &&
           first->tile_layer.holds_values;
}

typedef struct {
    GArray *things;
    const Node *layer; /* of the latest object */
    Match of_layer;
} Listing;

static void add_object(Listing *listing, const Node *object)
{
    if (object->parent != listing->layer) {
        listing->layer = object->parent;
        listing->of_layer = match_layer(object->parent);
    }
    Thing thing = {object->parent, object,
                   object->kind == NODE_TILE_OBJECT ? object->tile_object.tile : NULL};
    thing.match = match_conventions(&thing, listing->of_layer);
    g_array_append_val(listing->things, thing);
}

static void add_node(Node *node, void *context)
{
    Listing *listing = context;
    if (node->kind == NODE_TILE_LAYER && !decorates_int_grid(node))
        add_tiles(listing->things, node);
    else if (node_is_object(node) && (node->kind == NODE_SHAPE || node->kind == NODE_TILE_OBJECT))
        add_object(listing, node);
}

/* How many of a layer's cells hold a tile. */
static size_t count_tiles(const Node *layer)
{
    g_autoptr(GArray) chunks = tile_grid_chunks(layer->tile_layer.grid);
    size_t count = 0;
    for (guint i = 0; i < chunks->len; i++) {
        Rect chunk = g_array_index(chunks, Rect, i);
        const Cell *cells =
            tile_grid_chunk_row(layer->tile_layer.grid, chunk.x / CHUNK_SIDE, chunk.y);
        for (int cell = 0; cell < CHUNK_SIDE * CHUNK_SIDE; cell++)
            count += cells[cell] != 0;
    }
    return count;
}

/* Where nothing is named as a wall, the ground of a side view is the fullest layer that leaves
 * room. */
static void choose_ground(GArray *things)
{
    const double fullest = 0.8;
    const Node *best = NULL;
    size_t most = 0;
    for (guint i = 0; i < things->len; i++) {
        const Thing *thing = &g_array_index(things, Thing, i);
        if (thing->object || (i > 0 && thing[-1].layer == thing->layer) ||
            !layer_could_be_ground(thing->layer))
            continue;
        Rect cells = thing->layer->tile_layer.map->cells;
        size_t count = count_tiles(thing->layer);
        if (count > most && (double)count < fullest * cells.width * cells.height) {
            best = thing->layer->tile_layer.is_stacked ? thing->layer->parent : thing->layer;
            most = count;
        }
    }
    for (guint i = 0; best && i < things->len; i++) {
        Thing *thing = &g_array_index(things, Thing, i);
        if (!thing->object && !thing->match.role && !thing->is_blank &&
            (thing->layer->id == best->id || thing->layer->parent->id == best->id))
            thing->match = (Match){ROLE_GROUND, EVIDENCE_LAST_RESORT, "layer", best->id,
                                   guess_spell_name(best->id)};
    }
}

GArray *things_list(Node *level)
{
    GArray *things = g_array_new(FALSE, FALSE, sizeof(Thing));
    node_visit(level, add_node, &(Listing){things});
    if (things_best_evidence(things, WALK_PLATFORM) == EVIDENCE_NONE)
        choose_ground(things);
    return things;
}

const char *role_element(Role role, const Verdict *verdict)
{
    bool is_platform = verdict->mode == WALK_PLATFORM;
    switch (role) {
    case ROLE_WALL:
        return "walls";
    case ROLE_GROUND:
        return is_platform ? "walls" : NULL;
    case ROLE_LIQUID:
        return is_platform ? NULL : "walls";
    case ROLE_MASK:
        return verdict->mask_is_floor && !is_platform ? "floor" : "walls";
    case ROLE_PLATFORM:
        return is_platform ? "one-way" : NULL;
    case ROLE_LADDER:
        return is_platform ? "ladders" : NULL;
    case ROLE_HAZARD:
        return "hazards";
    case ROLE_PICKUP:
        return "pickups";
    case ROLE_NONE:
        break;
    }
    return NULL;
}

Evidence things_best_evidence(const GArray *things, WalkMode mode)
{
    Evidence best = EVIDENCE_NONE;
    for (guint i = 0; i < things->len; i++) {
        Match match = g_array_index(things, Thing, i).match;
        if (g_strcmp0(role_element(match.role, &(Verdict){mode}), "walls") == 0)
            best = MIN(best, match.evidence);
    }
    return best;
}

Evidence evidence_accepted_beside(Evidence best)
{
    return best >= EVIDENCE_LAST_RESORT       ? EVIDENCE_LAST_RESORT
           : best == EVIDENCE_COLLISION_LAYER ? EVIDENCE_MARK
                                              : EVIDENCE_WALL_LAYER;
}

static void list_properties(const GArray *properties, GPtrArray *names)
{
    for (guint i = 0; properties && i < properties->len; i++) {
        const Property *property = &g_array_index(properties, Property, i);
        guess_list_name(names, guess_spell_property(property));
        if (g_str_equal(property->value, "true"))
            guess_list_name(names, guess_spell_name(property->name));
    }
}

static void list_layer_names(const Node *layer, GPtrArray *names)
{
    if (layer->parent->kind == NODE_LAYER)
        list_layer_names(layer->parent, names);
    guess_list_name(names, guess_spell_name(layer->id));
    guess_list_name(names, guess_spell_name(layer->class_name));
    list_properties(layer->properties, names);
}

Name thing_spell_tile(const Thing *thing)
{
    bool is_value = !thing->object && thing->layer->tile_layer.holds_values;
    Name source = thing->tile ? guess_spell_name(is_value ? thing->layer->parent->id
                                                          : thing->tile->tileset->name)
                              : NULL;
    g_autofree char *name =
        thing->tile ? g_strdup_printf("%s:%u", source ? source : "*", thing->tile->id) : NULL;
    return name_intern(name);
}

void thing_list_names(const Thing *thing, GPtrArray *names)
{
    const Node *object = thing->object;
    const Tile *tile = thing->tile;
    list_layer_names(thing->layer, names);
    for (const Name *tag = object ? object->tags : NULL; tag && *tag; tag++)
        guess_list_name(names, guess_spell_name(*tag));
    guess_list_name(names, guess_spell_name(object ? object->id : tile->class_name));
    list_properties(object ? object->properties : tile->properties, names);
    if (tile && tile->is_solid)
        guess_list_name(names, NAME_SOLID);
    if (tile && tile->contours)
        guess_list_name(names, name_intern(SHAPED_TILES));
    guess_list_name(names, thing_spell_tile(thing));
}
