/* Which levels are shown, and where each lies. */
#include "load/ldtk/ldtk.h"

#include <inttypes.h>
#include <string.h>

#include "base/checksum.h"
#include "base/limits.h"
#include "base/text.h"
#include "load/ldtk/reader.h"
#include "load/memo.h"

/* LEVEL_GAP is the editor's, in a linear world. WORLD_GAP is ours: it shows one world at a time. */
enum { LEVEL_GAP = 48, WORLD_GAP = 2 * LEVEL_GAP };

typedef enum { LAYOUT_FREE, LAYOUT_GRID, LAYOUT_ROW, LAYOUT_COLUMN } Layout;

static Box in_parent(Box box, const Node *node)
{
    Transform place = node_transform(node);
    return transform_box(&place, box);
}

static uint64_t add_text(uint64_t checksum, const char *text)
{
    return checksum_crc64(checksum, text, strlen(text) + 1);
}

static uint64_t add_place(uint64_t checksum, Place place)
{
    const int numbers[] = {place.line, place.column};
    return checksum_crc64(checksum, numbers, sizeof numbers);
}

/* A wrong number is a fault of the level's neighbours too, so then its place counts. */
static uint64_t add_box(uint64_t checksum, const Element *entry)
{
    static const char *const names[] = {"worldX", "worldY", "pxWid", "pxHei"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const char *text = element_value_or(entry, names[i], "0");
        double number = 0;
        checksum = add_text(checksum, text);
        if (!text_to_number(text, &number) || fabs(number) > LIMIT_COORDINATE)
            checksum = add_place(checksum, element_place_of(entry, names[i]));
    }
    return checksum;
}

/* Of all in the project that a level may depend on, outside its own entry: the definitions, the
 * grid, and the names and boxes of the other levels. */
static uint64_t checksum_of_project(const Element *project, const GPtrArray *worlds)
{
    const Element *definitions = element_child(project, "defs");
    uint64_t checksum = definitions ? add_place(definitions->checksum, definitions->place) : 0;
    checksum = add_text(checksum, project->place.file);
    checksum = add_text(checksum, element_value_or(project, "defaultGridSize", ""));
    checksum = add_place(checksum, element_place_of(project, "defaultGridSize"));
    for (guint i = 0; i < worlds->len; i++) {
        FOR_EACH_ITEM(entry, worlds->pdata[i], "levels") {
            checksum = add_text(checksum, element_value_or(entry, "identifier", ""));
            checksum = add_text(checksum, element_value_or(entry, "iid", ""));
            checksum = add_text(checksum, element_value_or(entry, "uid", ""));
            checksum = add_box(checksum, entry);
        }
    }
    return checksum;
}

typedef struct {
    const LdtkReader *project;
    const Element *entry;
} LevelEntry;

static void *read_level(Loader *loader, const void *context)
{
    const LevelEntry *level = context;
    g_auto(LdtkReader) reader = ldtk_reader_branch(level->project);
    Node *node = loader_add_node(loader, NULL, NODE_MARKER, level->entry);
    if (node && ldtk_read_level(&reader, level->entry, node))
        ((Map *)node->map)->is_part_of_world = true;
    else if (node)
        node->now.width = node->now.height = MARKER_SIDE;
    return node;
}

/* A map or else a marker, without a parent. NULL past the limit. */
static Node *node_for(const LdtkReader *reader, const Element *entry, uint64_t project_checksum)
{
    LevelEntry level = {reader, entry};
    /* A memo moves all the places after the level's start, which must not include definitions. */
    const Element *definitions = element_child(reader->project, "defs");
    if (!entry->checksum || !definitions || !place_precedes(definitions->place, entry->place))
        return read_level(reader->loader, &level);
    g_autofree char *key =
        g_strdup_printf("ldtk %" PRIx64 " %" PRIx64, project_checksum, entry->checksum);
    return memo_read_node(reader->loader, key, entry->place, read_level, &level);
}

/* Makes each of the world's levels a child of `parent`, and gives the box round them. */
static Box add_levels(LdtkReader *reader, const Element *world, uint64_t checksum, Node *parent)
{
    static const char *const layouts[] = {"Free", "GridVania", "LinearHorizontal", "LinearVertical",
                                          NULL};
    Layout layout = (Layout)value_choice(reader->faults, world, "worldLayout", layouts);
    Box bounds = {0};
    Vec next = {0};
    FOR_EACH_ITEM(entry, world, "levels") {
        Node *level = node_for(reader, entry, checksum);
        if (!level)
            break;
        node_add_child(parent, level);
        Fields *now = &level->now;
        if (layout == LAYOUT_ROW) {
            now->x = next.x;
        } else if (layout == LAYOUT_COLUMN) {
            now->y = next.y;
        } else {
            now->x = value_number(reader->faults, entry, "worldX", 0);
            now->y = value_number(reader->faults, entry, "worldY", 0);
        }
        now->z = value_number(reader->faults, entry, "worldDepth", 0);
        next = vec_add(next, (Vec){now->width + LEVEL_GAP, now->height + LEVEL_GAP});
        Box box = in_parent(node_own_bounds(level), level);
        bounds = node_child_count(parent) == 1 ? box : box_union(bounds, box);
    }
    return bounds;
}

/* Each world has its own coordinates, so they are set one below the other. */
static Box add_worlds(LdtkReader *reader, const GPtrArray *worlds, uint64_t checksum, Node *parent)
{
    Box bounds = {0};
    for (guint i = 0; i < worlds->len; i++) {
        const Element *world = worlds->pdata[i];
        Node *group = loader_add_node(reader->loader, parent, NODE_GROUP, world);
        if (!group)
            break;
        group->id = name_intern(element_value(world, "identifier"));
        Box box = add_levels(reader, world, checksum, group);
        group->now.x = -box.left;
        group->now.y = (i > 0 ? bounds.bottom + WORLD_GAP : 0) - box.top;
        bounds = box_union(bounds, in_parent(box, group));
    }
    return bounds;
}

/* The worlds that have levels. A project with only one world is that world itself. */
static GPtrArray *list_worlds(const Element *project)
{
    GPtrArray *worlds = g_ptr_array_new();
    if (element_first_item(project, "levels"))
        g_ptr_array_add(worlds, (void *)project);
    FOR_EACH_ITEM(world, project, "worlds")
        if (element_first_item(world, "levels"))
            g_ptr_array_add(worlds, (void *)world);
    return worlds;
}

/* The level of that name or else the world, or NULL after an error. */
static const Element *find_named(LdtkReader *reader, const GPtrArray *worlds, const char *name)
{
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    for (guint i = 0; i < worlds->len; i++)
        FOR_EACH_ITEM(entry, worlds->pdata[i], "levels")
            g_ptr_array_add(candidates, (void *)entry);
    g_ptr_array_extend(candidates, (GPtrArray *)worlds, NULL, NULL);

    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < candidates->len; i++) {
        const char *identifier = element_value(candidates->pdata[i], "identifier");
        if (g_strcmp0(identifier, name) == 0)
            return candidates->pdata[i];
        if (identifier)
            g_ptr_array_add(names, (void *)identifier);
    }
    g_autofree char *quoted = text_quoted(name);
    g_autofree char *hint = level_names_hint(name, names);
    faults_error(reader->faults, FAULT_UNKNOWN_NAME, reader->project->place,
                 "the project has no level %s%s", quoted, hint);
    return NULL;
}

bool ldtk_read(Loader *loader, const Element *root, const char *level, Node *node)
{
    g_auto(LdtkReader) reader = ldtk_reader_open(loader, root);
    g_autoptr(GPtrArray) worlds = list_worlds(root);
    if (worlds->len == 0) {
        faults_error(reader.faults, FAULT_STRUCTURE, root->place, "the project has no levels");
        return false;
    }
    const Element *only = worlds->len == 1 ? worlds->pdata[0] : NULL;
    if (level) {
        only = find_named(&reader, worlds, level);
        if (!only)
            return false;
        if (element_is(only, "levels"))
            return ldtk_read_level(&reader, only, node);
    }
    Map *whole = ldtk_create_map(&reader, (Size){0}, ldtk_default_cell(&reader));
    whole->background = ldtk_colour(&reader, root, "bgColor", COLOUR_CLEAR);
    uint64_t checksum = checksum_of_project(root, worlds);
    whole->bounds = only ? add_levels(&reader, only, checksum, node)
                         : add_worlds(&reader, worlds, checksum, node);
    node_become_map(node, whole);
    return true;
}
