#include "document/values.h"
#include "document/xml.h"
#include "load/scene/scene_reader.h"
#include "load/walk/analysis.h"
#include "load/walk/walk.h"

static const char WALKER[] =
    "<part>"
    "  <action name='left' keys='Left, A, Pad Left, Pad Stick Left'/>"
    "  <action name='right' keys='Right, D, Pad Right, Pad Stick Right'/>"
    "  <action name='up' keys='Up, W, Pad Up, Pad Stick Up'/>"
    "  <action name='down' keys='Down, S, Pad Down, Pad Stick Down'/>"
    "  <action name='jump' keys='Space, Up, W, Pad A'/>"
    "  <template name='walk-names'>" /* declared, though a level may lack any of them */
    "    <group tags='walk-wall walk-platform walk-ladder walk-area'/>"
    "  </template>"
    "  <group scale-y='{squash}'>"
    "    <rect id='player' width='{width}' height='{height}'>"
    "      <rect width='{width}' height='{height}' fill='#1a1423'/>"
    "      <group x='{side}' y='{top}' scale-x='{inner-width}' scale-y='{inner-height}'>"
    "        <rect width='1' height='1' fill='#ffb627'/>"
    "        <rect x='0.4' y='0.2' width='0.6' height='0.2' fill='#1a1423'/>"
    "      </group>"
    "      {movement}"
    "      <block by='walk-wall'/>"
    "      <face/>"
    "      <camera/>"
    "      <on start='true'><place x='{x}' y='{y}'/><place {free}/></on>"
    "      <on key='Mouse Left'><place at='pointer' {free}/></on>"
    "      <on when='touching(self, walk-wall) or not touching(self, walk-area)'>"
    "        <place {free}/>"
    "      </on>"
    "    </rect>"
    "  </group>"
    "</part>";

static const char FREE_PLACE[] = "avoid='walk-wall' over='walk-area'";
static const char TOP_DOWN[] = "<walk speed='{speed}'/>";
static const char PLATFORM[] =
    "<platformer speed='{speed}' acceleration='{speed} * 12' jump-height='{jump}'"
    " gravity='{gravity}' one-way='walk-platform' ladders='walk-ladder'/>";

/* In tiles. The jump clears three of them with a little to spare. */
static const double TOP_DOWN_SPEED = 6;
static const double PLATFORM_SPEED = 7;
static const double JUMP = 3.25;
static const double GRAVITY = 50;

static void take_properties(Loader *loader, const GArray *properties, Walk *walk)
{
    static const char *const names[WALK_SETTING_COUNT] = {
        [WALK_MODE] = "walk mode", [WALK_VIEW] = "walk view",   [WALK_SOLID] = "walk solid",
        [WALK_SIZE] = "walk size", [WALK_SPEED] = "walk speed", [WALK_JUMP] = "walk jump"};
    for (guint i = 0; properties && i < properties->len; i++) {
        const Property *property = &g_array_index(properties, Property, i);
        for (WalkSetting setting = 0; setting < WALK_SETTING_COUNT; setting++) {
            bool is_unset = setting == WALK_MODE ? walk->mode <= WALK_AUTO : !walk->given[setting];
            if (!is_unset || !*property->value || !words_are(property->name, names[setting]))
                continue;
            Walk changed = *walk;
            const char *wanted = walk_set(&changed, setting, property->value);
            if (wanted)
                value_reject(loader->faults,
                             &(Attribute){property->name, property->value, property->place}, "%s",
                             wanted);
            else
                *walk = changed;
        }
    }
}

/* Thirty tiles across at 16:9, or less if the level is smaller. */
static Size default_view(const Scene *scene, double pace)
{
    int width =
        CLAMP(30 * floor_to_int(MIN(scene->tile.width, scene->tile.height) * pace), 320, 1920);
    Size level = scene_picture_size(scene);
    return (Size){MIN(width, level.width), MIN(width * 9 / 16, level.height)};
}

/* In cells, to fit a gap of one. On diamonds and hexagons that is under half the cell's box. */
static Vec default_size(const Projection *projection, WalkMode mode)
{
    if (projection->orientation == ORIENTATION_ORTHOGONAL)
        return (Vec){0.75, mode == WALK_PLATFORM ? 0.875 : 0.75};
    return (Vec){0.375, 0.375};
}

/* A start whose picture is over two tiles tall is taken for the hero, and sets the scale. */
static bool is_tall_picture(const Node *start, Size tile)
{
    return start && start->kind == NODE_TILE_OBJECT && start->now.height > 2 * tile.height;
}

static bool holds_tall_picture(const Node *node, Size tile)
{
    bool is_found = is_tall_picture(node, tile);
    for (size_t i = 0; !is_found && i < node_child_count(node); i++)
        is_found = holds_tall_picture(node_child(node, i), tile);
    return is_found;
}

/* How many times faster it runs, and how much higher it jumps, than a walker of one tile. */
static double pace_of(const Node *start, Size tile)
{
    return is_tall_picture(start, tile) ? sqrt(start->now.height / tile.height) : 1;
}

/* Centred on the start or, seen from the side, standing on its bottom edge if it has a height. */
static Vec starting_corner(const Node *start, const Node *map, Vec size, WalkMode mode)
{
    Box box = node_scene_bounds(start ? start : map);
    Vec centre = box_centre(box);
    bool stands = start && mode == WALK_PLATFORM && box.bottom > box.top;
    return (Vec){round(centre.x - size.x / 2),
                 round(stands ? box.bottom - size.y : centre.y - size.y / 2)};
}

static bool holds_maps(const Node *node)
{
    for (size_t i = 0; i < node_child_count(node); i++)
        if (node_child(node, i)->kind == NODE_MAP || holds_maps(node_child(node, i)))
            return true;
    return false;
}

static void add_map(Node *node, void *maps)
{
    if (node->kind == NODE_MAP && !holds_maps(node))
        g_ptr_array_add(maps, node);
}

static const Node *middle_map(const Node *level, const GPtrArray *maps)
{
    const Node *nearest = level;
    double least = INFINITY;
    for (guint i = 0; i < maps->len; i++) {
        double distance = vec_length(vec_subtract(box_centre(node_scene_bounds(maps->pdata[i])),
                                                  box_centre(node_scene_bounds(level))));
        nearest = distance < least ? maps->pdata[i] : nearest;
        least = lesser(least, distance);
    }
    return nearest;
}

static GString *write_walker(const Node *start, const Node *map, const Walk *walk)
{
    bool is_platform = walk->mode == WALK_PLATFORM;
    Size tile = map->map->projection.cell;
    Vec tiles =
        walk->given[WALK_SIZE] ? walk->size : default_size(&map->map->projection, walk->mode);
    Vec unit = is_tall_picture(start, tile) && !walk->given[WALK_SIZE]
                   ? (Vec){start->now.width, start->now.height}
                   : (Vec){tile.width, tile.height};
    Vec size = {greater(round(tiles.x * unit.x), 1), greater(round(tiles.y * unit.y), 1)};
    double pace = pace_of(start, tile);
    Vec corner = starting_corner(start, map, size, walk->mode);
    double line = floor(lesser(size.x, size.y) / 16) + (lesser(size.x, size.y) > 3);
    double speed = walk->given[WALK_SPEED] ? walk->speed
                                           : pace * (is_platform ? PLATFORM_SPEED : TOP_DOWN_SPEED);
    /* Diamonds are squashed squares. Squashing the walker too makes diagonal moves follow rows. */
    Orientation orientation = map->map->projection.orientation;
    bool has_diamonds = !is_platform && (orientation == ORIENTATION_ISOMETRIC ||
                                         orientation == ORIENTATION_STAGGERED);
    double squash = has_diamonds ? (double)tile.height / tile.width : 1;
    const struct {
        const char *placeholder;
        double value;
    } numbers[] = {
        {"{width}", size.x},
        {"{height}", size.y / squash},
        {"{squash}", squash},
        {"{side}", line},
        {"{top}", line / squash},
        {"{inner-width}", size.x - 2 * line},
        {"{inner-height}", (size.y - 2 * line) / squash},
        {"{x}", corner.x},
        {"{y}", corner.y / squash},
        {"{speed}", speed * tile.width * (has_diamonds ? M_SQRT1_2 : 1)},
        {"{jump}", (walk->given[WALK_JUMP] ? walk->jump : JUMP * pace) * tile.height},
        {"{gravity}", GRAVITY * pace * tile.height},
    };
    GString *text = g_string_new(WALKER);
    g_string_replace(text, "{movement}", is_platform ? PLATFORM : TOP_DOWN, 0);
    g_string_replace(text, "{free}", FREE_PLACE, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_replace(text, numbers[i].placeholder,
                         g_ascii_formatd(digits, sizeof digits, "%.9f", numbers[i].value), 0);
    }
    return text;
}

static void note_walker(Node *node, void *context)
{
    Scene *scene = context;
    if (node_find_behaviour(node, BEHAVIOUR_CAMERA))
        scene->walker = node;
}

static void add_walker(Loader *loader, const Level *level, const Node *map, const Walk *walk)
{
    Scene *scene = loader->scene;
    g_autoptr(GString) text = write_walker(level->start, map, walk);
    g_autoptr(GBytes) content = g_bytes_new_static(text->str, text->len);
    g_autoptr(Document) document = xml_parse(content, "walker");
    g_assert(document->root);
    node_qualify(level->node, scene->title); /* so that no object takes the walker's id */
    scene_read_contents(loader, document->root);
    scene->viewport = (Vec){walk->view.width, walk->view.height};
    node_visit(scene->written, note_walker, scene);
}

void walk_prepare(Loader *loader, Walk walk)
{
    Scene *scene = loader->scene;
    Node *node = scene->level;
    g_assert(node->kind == NODE_MAP);
    bool is_on = walk.mode != WALK_OFF;
    bool needs_walls = is_on || walk.wants_walls;
    g_autoptr(GPtrArray) maps = g_ptr_array_new();
    node_visit(node, add_map, maps);
    const Node *map = middle_map(node, maps);
    for (guint i = 0; i < maps->len; i++)
        take_properties(loader, ((const Node *)maps->pdata[i])->properties, &walk);
    scene->tile = map->map->projection.cell;

    /* find_start is slow. Without walls, it matters only if a tall start sets the view's size. */
    bool needs_start =
        needs_walls || (!walk.given[WALK_VIEW] && holds_tall_picture(node, scene->tile));
    Level level = {node, maps, needs_start ? find_start(node) : NULL};
    scene->walk_viewport = walk.view =
        walk.given[WALK_VIEW] ? walk.view : default_view(scene, pace_of(level.start, scene->tile));
    if (!needs_walls)
        return;

    g_autoptr(GArray) obstacles = find_obstacles(loader, &level, walk.given[WALK_SOLID]);
    walk.mode = walk.mode <= WALK_AUTO ? guess_mode(&level, obstacles) : walk.mode;
    scene->walls = scene_own(
        scene, tag_obstacles(loader, obstacles, walk.mode, walk.given[WALK_SOLID] != NULL), g_free);
    add_level_edge(loader, maps);
    if (is_on) {
        scene->walk_mode = walk.mode;
        add_walker(loader, &level, map, &walk);
    } else {
        static const Name roles[] = {NAME_WALK_WALL, NAME_WALK_PLATFORM, NAME_WALK_LADDER};
        for (size_t i = 0; i < G_N_ELEMENTS(roles); i++)
            scene_add_collider(scene, roles[i]);
    }
}
