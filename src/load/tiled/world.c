#include <string.h>

#include "base/limits.h"
#include "base/path.h"
#include "base/text.h"
#include "load/memo.h"
#include "load/tiled/reader.h"

typedef struct {
    Loader *loader;
    Node *node;
    Map *whole;
    const char *wanted;
    GPtrArray *names; /* of every map in it */
} World;

char *tiled_name_of_map(const char *file)
{
    g_autofree char *slashed = g_strdelimit(g_strdup(file), "\\", '/');
    char *name = g_path_get_basename(slashed);
    char *dot = strrchr(name, '.');
    if (dot)
        *dot = '\0';
    return name;
}

static void *read_map(Loader *loader, const void *context)
{
    const Element *root = context;
    loader_reopen(loader, root);
    Node *node = loader_add_node(loader, NULL, NODE_MARKER, root);
    if (node && tiled_read_map(loader, root, node)) {
        ((Map *)node->map)->is_part_of_world = true;
        ((Map *)node->map)->file = root->place.file;
    }
    return node;
}

/* A map or else a marker, without a parent. NULL past the limit. */
static Node *node_for(Loader *loader, const Attribute *file)
{
    const Element *root = loader_peek_document(loader, file, "map");
    if (!root)
        return loader_add_node(loader, NULL, NODE_MARKER, &(Element){.place = file->place});
    g_autofree char *key =
        g_strconcat(loader->sorts_as_rasterizer ? "raster " : "map ", root->place.file, NULL);
    return memo_read_node(loader, key, (Place){0}, read_map, root);
}

/* A world's canvas is its maps' grids, without the margins that each has by itself. */
static void add_map(World *world, const Attribute *file, Vec at)
{
    char *name = tiled_name_of_map(file->value);
    g_ptr_array_add(world->names, name);
    if (world->wanted && strcmp(world->wanted, name) != 0 &&
        strcmp(world->wanted, file->value) != 0)
        return;
    Node *node = node_for(world->loader, file);
    if (!node)
        return;
    node_add_child(world->node, node);
    node->place = file->place;
    node->id = name_intern(name);
    node->now.x = at.x;
    node->now.y = at.y;
    Box box = {0, 0, MARKER_SIDE, MARKER_SIDE};
    if (node->kind == NODE_MAP)
        box = projection_bounds(&node->map->projection, node->map->cells);
    else
        node->now.width = node->now.height = MARKER_SIDE;
    box = (Box){box.left + at.x, box.top + at.y, box.right + at.x, box.bottom + at.y};
    world->whole->bounds =
        node_child_count(world->node) == 1 ? box : box_union(world->whole->bounds, box);
}

static Vec read_pair(Faults *faults, const Element *element, const char *x, const char *y,
                     double fallback)
{
    return (Vec){value_number(faults, element, x, fallback),
                 value_number(faults, element, y, fallback)};
}

static double captured(const GMatchInfo *match, int group)
{
    g_autofree char *digits = g_match_info_fetch(match, group);
    double number = 0;
    return digits && text_to_number(digits, &number) && fabs(number) < TILED_LARGEST_SIZE
               ? trunc(number)
               : 0;
}

/* (*LIMIT_MATCH) works only at the start, so the empty group stops the file from adding one. */
GRegex *tiled_compile_pattern(const Attribute *expression)
{
    g_autofree char *limited =
        g_strdup_printf("(*LIMIT_MATCH=%d)(?:)%s", LIMIT_REGEXP_STEPS, expression->value);
    return g_regex_new(limited, 0, 0, NULL);
}

void tiled_match_maps(Loader *loader, const Attribute *expression, const GRegex *regex,
                      MatchVisitor visit, void *context)
{
    static const char *const extensions[] = {"*.tmx", "*.tmj", "*.json", "*.xml"};
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++) {
        g_autofree char *files = path_beside(expression->place.file, extensions[i]);
        for (const char *const *name = asset_cache_list(loader->assets, files); *name; name++) {
            g_autoptr(GMatchInfo) match = NULL;
            g_autoptr(GError) error = NULL;
            if (!loader_count_copied(loader, LOAD_BUDGET_ELEMENT_BYTES + strlen(expression->value)))
                return;
            if (g_utf8_validate(*name, -1, NULL) &&
                g_regex_match_full(regex, *name, -1, 0, 0, &match, &error))
                visit(context, &(Attribute){expression->name, *name, expression->place}, match);
            if (error) {
                faults_error(loader->faults, FAULT_LIMIT, expression->place,
                             "the regular expression is past the limit of %d steps for a name",
                             LIMIT_REGEXP_STEPS);
                return;
            }
        }
    }
}

typedef struct {
    World *world;
    Vec step, offset;
} Pattern;

static void add_match(void *context, const Attribute *file, const GMatchInfo *match)
{
    const Pattern *pattern = context;
    add_map(pattern->world, file,
            (Vec){captured(match, 1) * pattern->step.x + pattern->offset.x,
                  captured(match, 2) * pattern->step.y + pattern->offset.y});
}

static void add_matches(World *world, const Element *element)
{
    Faults *faults = world->loader->faults;
    const Attribute *expression = value_required(faults, element, "regexp");
    g_autoptr(GRegex) regex = expression ? tiled_compile_pattern(expression) : NULL;
    if (expression && (!regex || g_regex_get_capture_count(regex) != 2))
        value_reject(faults, expression, "a regular expression with two groups, for x and y");
    if (!regex)
        return;
    Pattern pattern = {world, read_pair(faults, element, "multiplierX", "multiplierY", 1)};
    pattern.offset = read_pair(faults, element, "offsetX", "offsetY", 0);
    tiled_match_maps(world->loader, expression, regex, add_match, &pattern);
}

bool tiled_read_world(Loader *loader, const Element *root, const char *level, Node *node)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    World world = {loader, node, scene_own(loader->scene, map_create(), (GDestroyNotify)map_free),
                   level, names};
    FOR_EACH_CHILD(list, root) {
        FOR_EACH_CHILD(entry, list) {
            const Attribute *file =
                element_is(list, "maps") ? value_required(loader->faults, entry, "fileName") : NULL;
            if (file)
                add_map(&world, file, read_pair(loader->faults, entry, "x", "y", 0));
            else if (element_is(list, "patterns"))
                add_matches(&world, entry);
        }
    }
    if (node_child_count(node) == 0) {
        g_autofree char *hint = level ? level_names_hint(level, names) : NULL;
        if (level)
            faults_error(loader->faults, FAULT_UNKNOWN_NAME, root->place,
                         "the world has no map \"%s\"%s", level, hint);
        else
            faults_error(loader->faults, FAULT_STRUCTURE, root->place, "the world has no maps");
        return false;
    }
    const Node *first = node_child(node, 0);
    world.whole->projection.cell =
        first->kind == NODE_MAP ? first->map->projection.cell : (Size){1, 1};
    node_become_map(node, world.whole);
    return true;
}
