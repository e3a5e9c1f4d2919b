#include "document/values.h"
#include "document/xml.h"
#include "load/scene/reader.h"
#include "load/scene/scene_reader.h"
#include "load/settings.h"
#include "project/walk/level.h"
#include "scene/shown_names.h"

static const char WALKER[] =
    "<part>"
    "  <action name='left' keys='Left, A, Pad Left, Pad Stick Left'/>"
    "  <action name='right' keys='Right, D, Pad Right, Pad Stick Right'/>"
    "  <action name='up' keys='Up, W, Pad Up, Pad Stick Up'/>"
    "  <action name='down' keys='Down, S, Pad Down, Pad Stick Down'/>"
    "  <action name='jump' keys='Space, Up, W, Pad A'/>"
    "  <action name='enter' keys='Return, Keypad Enter, Pad X'/>"
    "  <var name='pickups' value='0'/>"
    "  <template name='" WALK_TAKEN "' for='walk-pickup'><object/></template>"
    "  <template name='walk-names'>" /* declared, though a level may lack any of them */
    "    <group tags='walk-wall walk-platform walk-ladder walk-area walk-hazard walk-pickup"
    "                 walk-neighbour'/>"
    "  </template>"
    "  <group scale-y='{squash}'>"
    "    <{kind} id='player' width='{width}' height='{height}'>"
    "      <var name='" WALKER_WAS_MOVED "' value='0'/>"
    "      {look}"
    "      {movement}"
    "      <block by='walk-wall'/>"
    "      <face/>"
    "      <camera/>"
    "      <on start='true'>"
    "        <place x='{x}' y='{y}'/><place {free}/>"
    "        <set var='" WALKER_WAS_MOVED
    "' value='self.x != {x} or self.y != {y}'/><set vy='{fall}'/>"
    "      </on>"
    "      <on touch='walk-hazard'><place x='{x}' y='{y}'/><place {free}/><set vx='0' vy='0'/></on>"
    "      <on touch='" WALK_TAKEN "'>"
    "<remove node='other'/><add var='pickups' value='1'/></on>"
    "      <on key='Mouse Left'><place at='pointer' {free}/></on>"
    "      <on when='touching(self, walk-wall) or"
    "                not (touching(self, walk-area) or touching(self, walk-neighbour))'>"
    "        <place {free}/>"
    "      </on>"
    "    </{kind}>"
    "  </group>";

static const char BOX[] =
    "<rect width='{width}' height='{height}' fill='#1a1423'/>"
    "<group x='{side}' y='{top}' scale-x='{inner-width}' scale-y='{inner-height}'>"
    "  <rect width='1' height='1' fill='#ffb627'/>"
    "  <rect x='0.4' y='0.2' width='0.6' height='0.2' fill='#1a1423'/>"
    "</group>";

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

/* In cells, to fit a gap of one. On diamonds and hexagons that is under half the cell's box. */
static Vec default_size(const Projection *projection, WalkMode mode)
{
    if (projection->orientation == ORIENTATION_ORTHOGONAL)
        return (Vec){0.75, mode == WALK_PLATFORM ? 0.875 : 0.75};
    return (Vec){0.375, 0.375};
}

/* How many times faster it runs, and how much higher it jumps, than a walker of one tile. */
static double pace_of(const Node *start, Size tile)
{
    return is_tall_picture(start, tile) ? sqrt(start->now.height / tile.height) : 1;
}

/* Thirty tiles across at 16:9, or less if the level is smaller. */
Size level_default_view(const Level *level)
{
    const Scene *scene = level->loader->scene;
    double pace = pace_of(level->start, scene->tile);
    int width =
        CLAMP(30 * floor_to_int(MIN(scene->tile.width, scene->tile.height) * pace), 320, 1920);
    Size whole = scene_picture_size(scene);
    return (Size){MIN(width, whole.width), MIN(width * 9 / 16, whole.height)};
}

static GString *write_walker(const Level *level)
{
    const Node *start = level->start;
    const Node *map = level->middle;
    const Walk *walk = &level->walk;
    bool is_platform = walk->mode == WALK_PLATFORM;
    Size tile = map->map->projection.cell;
    Vec tiles =
        walk->given[WALK_SIZE] ? walk->size : default_size(&map->map->projection, walk->mode);
    Vec unit = is_tall_picture(start, tile) && !walk->given[WALK_SIZE]
                   ? (Vec){start->now.width, start->now.height}
                   : (Vec){tile.width, tile.height};
    Vec size = {greater(round(tiles.x * unit.x), 1), greater(round(tiles.y * unit.y), 1)};
    double pace = pace_of(start, tile);
    Vec corner = level_starting_corner(level, size);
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
        {"{gravity}", (walk->given[WALK_GRAVITY] ? walk->gravity : GRAVITY * pace) * tile.height},
        {"{fall}", is_platform ? level->loader->map.entrance.fall : 0},
    };
    GString *text = g_string_new(WALKER);
    g_string_replace(text, "{movement}", is_platform ? PLATFORM : TOP_DOWN, 0);
    g_string_replace(text, "{free}", FREE_PLACE, 0);
    bool has_sprite = settings_have(level->settings, "sprite");
    g_string_replace(text, "{kind}", has_sprite ? "group" : "rect", 0);
    g_string_replace(text, "{look}", has_sprite ? "<body width='{width}' height='{height}'/>" : BOX,
                     0);
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_replace(text, numbers[i].placeholder,
                         g_ascii_formatd(digits, sizeof digits, "%.9f", numbers[i].value), 0);
    }
    write_doors(level, text);
    return g_string_append(text, "</part>");
}

static void note_walker(Node *node, void *context)
{
    Scene *scene = context;
    if (node_find_behaviour(node, BEHAVIOUR_CAMERA))
        scene->walker = node;
}

/* A sprite that only rides on the walker does not choose its animations by itself. */
static void add_gaits(SceneReader *reader, Node *sprite, bool is_platform)
{
    static const struct {
        Name name;
        const char *conditions[2]; /* from above, and from the side */
    } gaits[] = {
        {NAME_WALK, {"player.moving", "player.moving and player.grounded and not player.climbing"}},
        {NAME_JUMP, {"0", "not player.grounded and not player.climbing"}},
        {NAME_CLIMB, {"0", "player.climbing"}}};
    for (size_t i = 0; i < G_N_ELEMENTS(gaits); i++) {
        NamedAnimation *named = (NamedAnimation *)node_find_animation(sprite, gaits[i].name);
        if (named && !named->condition)
            named->condition =
                parse_formula(reader, gaits[i].conditions[is_platform], sprite->place, sprite);
    }
}

static Node *read_sprite_of_walker(SceneReader *reader, const Element *element, Node *walker)
{
    FOR_EACH_CHILD(child, element) {
        const Attribute *name =
            element_is(child, "animation") ? element_attribute(child, "name") : NULL;
        Name known[] = {NAME_IDLE, NAME_WALK, NAME_JUMP, NAME_CLIMB, NULL};
        if (name && !names_contain(known, name_intern(name->value)) &&
            !element_attribute(child, "if"))
            faults_warning(reader->faults, FAULT_IGNORED_VALUE, name->place,
                           "nothing shows this animation; name it idle, walk, jump or climb, or "
                           "give it an \"if\"");
    }
    return read_node(reader, element, walker);
}

void level_check_sprites(const Level *level)
{
    for (guint i = 0; i < level->settings->len; i++) {
        if (!element_is(level->settings->pdata[i], "sprite"))
            continue;
        g_auto(SceneReader) reader = reader_start(level->loader, level->loader->scene->map_path);
        Node *sprite = read_sprite_of_walker(&reader, level->settings->pdata[i], NULL);
        g_clear_pointer(&sprite, node_free);
    }
}

/* The project's picture of the hero stands where the walker's feet are. */
static void add_sprite(const Level *level, const Element *element, Node *walker)
{
    g_auto(SceneReader) reader = reader_start(level->loader, level->loader->scene->map_path);
    Node *sprite = read_sprite_of_walker(&reader, element, walker);
    if (!sprite)
        return;

    if (level->start && level->start->kind == NODE_TILE_OBJECT) /* or there would be two heroes */
        ((Node *)level->start)->now.visible = false;
    add_gaits(&reader, sprite, level->walk.mode == WALK_PLATFORM);
    check_references(&reader);
    double squash = walker->parent->now.scale_y;
    sprite->now.y /= squash;
    sprite->now.scale_y /= squash;
    Transform place = node_transform(sprite);
    Box box = transform_box(&place, node_own_bounds(sprite));
    sprite->now.x += walker->now.width / 2 - (box_centre(box).x - sprite->now.x);
    sprite->now.y += walker->now.height - (box.bottom - sprite->now.y);
}

/* A pickup that is only one of the editor's shapes has no art, but the player must see it. */
static void show_if_bare_pickup(Node *node, G_GNUC_UNUSED void *context)
{
    if (node->kind != NODE_SHAPE || node->shape.is_art ||
        !node_collides_as(node, (Name[]){NAME_WALK_PICKUP, NULL}))
        return;
    node->shape.is_art = true;
    node->shape.line = (Colour){26, 20, 35, 255};
    node->shape.fill = (Colour){255, 200, 32, 170};
}

void level_add_walker(const Level *level)
{
    Scene *scene = level->loader->scene;
    g_autoptr(GString) text = write_walker(level);
    g_autoptr(GBytes) content = g_bytes_new_static(text->str, text->len);
    g_autoptr(Document) document = xml_parse(content, "walker");
    g_assert(document->root);
    node_qualify(scene->level, scene->title); /* so that no object takes the walker's id */
    scene_read_contents(level->loader, document->root);
    scene->viewport = (Vec){level->walk.view.width, level->walk.view.height};
    scene->walk_mode = level->walk.mode;
    scene->changes_map = true;
    node_visit(scene->written, note_walker, scene);
    node_visit(scene->level, show_if_bare_pickup, NULL);
    for (guint i = 0; scene->walker && i < level->settings->len; i++)
        if (element_is(level->settings->pdata[i], "sprite"))
            add_sprite(level, level->settings->pdata[i], (Node *)scene->walker);
}
