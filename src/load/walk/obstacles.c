#include "load/walk/analysis.h"

#include "base/text.h"
#include "scene/tile_traits.h"

typedef struct {
    GArray *obstacles;
    char **names;   /* the user's, or NULL */
    bool *is_found; /* for each of those */
    const Node *start;
} WallSearch;

static bool has_name(const char *wanted, Name name)
{
    return name && g_ascii_strcasecmp(wanted, name) == 0;
}

static bool has_property(const char *wanted, const GArray *properties)
{
    for (guint i = 0; properties && i < properties->len; i++)
        if (has_name(wanted, g_array_index(properties, Property, i).name))
            return !g_strv_contains((const char *[]){"false", "0", NULL},
                                    g_array_index(properties, Property, i).value);
    return false;
}

static bool answers_to(Candidate candidate, const char *wanted)
{
    for (const Node *node = candidate.object ? candidate.object : candidate.layer;
         node->kind != NODE_MAP; node = node->parent)
        if (has_name(wanted, node->id) || has_name(wanted, node->class_name) ||
            has_property(wanted, node->properties))
            return true;
    const Tile *tile = candidate.tile;
    return tile && (has_name(wanted, tile->class_name) || has_property(wanted, tile->properties) ||
                    (tile->contours && has_name(wanted, "shapes")));
}

/* The user's names replace the walls, but leave ladders and one-way platforms as they are. */
static Match match_candidate(const WallSearch *search, Candidate candidate)
{
    Match match = match_conventions(candidate);
    if (!search->names)
        return match;
    bool is_passable = match.role == ROLE_LADDER || match.role == ROLE_PLATFORM;
    Match chosen = is_passable ? match : (Match){0};
    for (size_t i = 0; search->names[i]; i++) {
        if (!answers_to(candidate, search->names[i]))
            continue;
        search->is_found[i] = true;
        if (!is_passable || has_name(search->names[i], match.name))
            chosen = (Match){ROLE_WALL, EVIDENCE_COLLISION_LAYER, "the name",
                             name_intern(search->names[i])};
    }
    return chosen;
}

static void add_if_obstacle(WallSearch *search, Node *node, guint tile, Candidate candidate)
{
    FoundWall obstacle = {node, tile, match_candidate(search, candidate)};
    if (obstacle.match.role)
        g_array_append_val(search->obstacles, obstacle);
}

static bool is_blank(const Tile *tile)
{
    return tile->art.image && tile->art.coverage == COVERAGE_EMPTY && !tile->contours &&
           !tile->properties;
}

/* In a layer that also has visible tiles, a blank tile means that the cell is free. */
static void search_tiles(WallSearch *search, Node *layer)
{
    const GPtrArray *tiles = layer->tile_layer.map->tiles;
    g_autofree bool *is_used = g_new0(bool, tiles->len);
    tile_grid_mark_tiles(layer->tile_layer.grid, is_used);
    bool has_marker = false;
    for (guint i = 1; i < tiles->len; i++)
        has_marker |= is_used[i] && !is_blank(tiles->pdata[i]);
    for (guint i = 1; i < tiles->len; i++)
        if (is_used[i] && !(has_marker && is_blank(tiles->pdata[i])))
            add_if_obstacle(search, layer, i, (Candidate){layer, .tile = tiles->pdata[i]});
}

/* Tiles that an IntGrid's rules paint, such as grass on its walls, are only decoration. */
static bool decorates_int_grid(const Node *layer)
{
    const Node *first = node_child(layer->parent, 0);
    return !layer->tile_layer.holds_values && first->kind == NODE_TILE_LAYER &&
           first->tile_layer.holds_values;
}

static void search_node(Node *node, void *context)
{
    WallSearch *search = context;
    bool has_extent = node->points || node->now.width > 0 || node->now.height > 0;
    const Tile *tile = node->kind == NODE_TILE_OBJECT ? node->tile_object.tile : NULL;
    if (node->kind == NODE_TILE_LAYER && !decorates_int_grid(node))
        search_tiles(search, node);
    else if ((node->kind == NODE_SHAPE || tile) && has_extent && node != search->start)
        add_if_obstacle(search, node, 0, (Candidate){node->parent, node, tile});
}

GArray *find_obstacles(Loader *loader, const Level *level, const char *solid)
{
    g_auto(GStrv) names = solid ? g_strsplit(solid, ",", -1) : NULL;
    for (char **name = names; name && *name; name++)
        g_strstrip(*name);
    g_autofree bool *is_found = g_new0(bool, names ? g_strv_length(names) : 1);
    WallSearch search = {g_array_new(FALSE, FALSE, sizeof(FoundWall)), names, is_found,
                         level->start};
    node_visit(level->node, search_node, &search);
    for (size_t i = 0; names && names[i]; i++) {
        g_autofree char *quoted = text_quoted(names[i]);
        if (!is_found[i] && !has_name(names[i], "none"))
            faults_warning(loader->faults, FAULT_UNKNOWN_NAME, level->node->place,
                           "%s cannot be solid: no layer with anything in it, class, property or "
                           "IntGrid value has that name",
                           quoted);
    }
    return search.obstacles;
}

static Name role_name(Match match, WalkMode mode)
{
    bool is_platform = mode == WALK_PLATFORM;
    switch (match.role) {
    case ROLE_WALL:
        return NAME_WALK_WALL;
    case ROLE_GROUND:
        return is_platform ? NAME_WALK_WALL : NULL;
    case ROLE_LIQUID:
        return is_platform ? NULL : NAME_WALK_WALL;
    case ROLE_PLATFORM:
        return is_platform ? NAME_WALK_PLATFORM : NULL;
    default:
        return is_platform ? NAME_WALK_LADDER : NULL;
    }
}

static Evidence weakest_evidence_accepted(const GArray *obstacles, WalkMode mode)
{
    Evidence best = EVIDENCE_LAST_RESORT;
    for (guint i = 0; i < obstacles->len; i++) {
        Match match = g_array_index(obstacles, FoundWall, i).match;
        if (role_name(match, mode) == NAME_WALK_WALL)
            best = MIN(best, match.evidence);
    }
    return best == EVIDENCE_LAST_RESORT       ? best
           : best == EVIDENCE_COLLISION_LAYER ? EVIDENCE_MARK
                                              : EVIDENCE_WALL_LAYER;
}

static void give_role(Loader *loader, const FoundWall *obstacle, Name role)
{
    Node *node = obstacle->node;
    if (node->kind != NODE_TILE_LAYER) {
        node->tags = loader_join_names(loader, node->tags, (Name[]){role, NULL});
        return;
    }
    layer_name_tile(node, obstacle->tile, role);
}

static void add_phrase(GPtrArray *phrases, Match match)
{
    enum { MOST_PHRASES = 4 };
    g_autofree char *quoted = match.name ? text_quoted(match.name) : NULL;
    g_autofree char *phrase = g_strjoin(" ", match.noun, quoted, NULL);
    if (phrases->len <= MOST_PHRASES &&
        !g_ptr_array_find_with_equal_func(phrases, phrase, g_str_equal, NULL))
        g_ptr_array_add(phrases, g_strdup(phrases->len < MOST_PHRASES ? phrase : "and more"));
}

char *tag_obstacles(Loader *loader, const GArray *obstacles, WalkMode mode, bool has_solid)
{
    static const struct {
        Name role;
        const char *heading;
    } parts[] = {{NAME_WALK_WALL, "Walls: "},
                 {NAME_WALK_PLATFORM, " One-way: "},
                 {NAME_WALK_LADDER, " Ladders: "}};
    Evidence weakest = weakest_evidence_accepted(obstacles, mode);
    const char *none = has_solid ? "only the edge" : "only the edge; name others with --solid";
    GString *words = g_string_new(NULL);
    for (size_t part = 0; part < G_N_ELEMENTS(parts); part++) {
        g_autoptr(GPtrArray) phrases = g_ptr_array_new_with_free_func(g_free);
        for (guint i = 0; i < obstacles->len; i++) {
            const FoundWall *obstacle = &g_array_index(obstacles, FoundWall, i);
            if (obstacle->match.evidence <= weakest &&
                role_name(obstacle->match, mode) == parts[part].role) {
                give_role(loader, obstacle, parts[part].role);
                add_phrase(phrases, obstacle->match);
            }
        }
        g_ptr_array_add(phrases, NULL);
        g_autofree char *list = g_strjoinv(", ", (char **)phrases->pdata);
        if (*list || part == 0)
            g_string_append_printf(words, "%s%s.", parts[part].heading, *list ? list : none);
    }
    return g_string_free(words, FALSE);
}
