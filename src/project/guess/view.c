/* Guesses whether a game is seen from the side. No one clue decides it, so they are weighed
 * together. Most rest on gravity: from the side, up and down differ, and from above they do not. */
#include "project/guess/things.h"

enum { MOST_MAPS = 8 };

static const char SIDE_WORDS[] = "platform, slope, one way, oneway, jump*, spring, trampoline, "
                                 "sky, cloud, parallax, gravity, rope, wall jump, semi solid";
static const char TOP_WORDS[] =
    "roof*, fringe, furniture, overhead, above, over, canopy, road, carpet, top down, topdown, "
    "rpg, overworld, walkable, cliff, treetop";

/* From -1 to 1, by which count is greater, and nearer 0 the less there is to go by. */
static double balance(double in_favour, double against, double doubt)
{
    return (in_favour - against) / (in_favour + against + doubt);
}

typedef struct {
    bool of_side, of_top, has_parallax;
} NameClues;

static void note_names(Node *node, void *context)
{
    NameClues *clues = context;
    clues->has_parallax |= node->parallax.x != 1;
    clues->of_side |=
        words_include(node->id, SIDE_WORDS) || words_include(node->class_name, SIDE_WORDS);
    clues->of_top |= !node_is_object(node) && words_include(node->id, TOP_WORDS);
    for (guint i = 0; node->properties && i < node->properties->len; i++)
        clues->of_side |= words_include(g_array_index(node->properties, Property, i).name,
                                        "gravity, body type, jump*");
}

/* How many of some things have a wall below them, and how many have one on an average other side.
 */
typedef struct {
    const Plan *plan;
    double count, below, elsewhere, in_the_void;
    int on_mask, off_mask;
} Support;

static void add_support(Support *support, unsigned below, unsigned above, unsigned left,
                        unsigned right)
{
    support->count++;
    support->below += below & PLAN_WALL;
    support->elsewhere += ((above & PLAN_WALL) + (left & PLAN_WALL) + (right & PLAN_WALL)) / 3.0;
}

static void note_object(Node *node, void *context)
{
    Support *support = context;
    if (!node_is_object(node) || node->points || node->kind == NODE_TEXT)
        return;
    const Plan *plan = support->plan;
    Size cell = plan->map->map->projection.cell;
    Box box = node_scene_bounds(node);
    Vec middle = box_centre(box);
    if (box.bottom - box.top > 4 * cell.height || box.right - box.left > 4 * cell.width)
        return;
    unsigned here = plan_at_point(plan, middle);
    support->on_mask += (here & PLAN_MASK) != 0;
    support->off_mask += (here & PLAN_MASK) == 0;
    if (here & PLAN_WALL)
        return;
    Vec reach = {0.4 * cell.width, 0.4 * cell.height};
    if (box.bottom == box.top) /* a point marks the middle of something */
        reach = vec_scale(reach, 2);
    support->in_the_void += !(here & PLAN_ART);
    add_support(support, plan_at_point(plan, (Vec){middle.x, box.bottom + reach.y}),
                plan_at_point(plan, (Vec){middle.x, box.top - reach.y}),
                plan_at_point(plan, (Vec){box.left - reach.x, middle.y}),
                plan_at_point(plan, (Vec){box.right + reach.x, middle.y}));
}

/* The free space of a plan, in cells. */
typedef struct {
    double cells, walls, painted, bare; /* the last are free, and have no art */
    double floors, sides;         /* the edges between walls and free cells: level, and upright */
    double low_walls, high_walls; /* in the bottom and the top third */
    Support ornaments;            /* free cells with art, beside bare ones */
} Space;

static void note_cell(Space *space, const Plan *plan, int x, int y)
{
    unsigned here = plan_at(plan, x, y);
    unsigned below = plan_at(plan, x, y + 1);
    unsigned above = plan_at(plan, x, y - 1);
    unsigned left = plan_at(plan, x - 1, y);
    unsigned right = plan_at(plan, x + 1, y);
    int third = 3 * (y - plan->cells.y) / plan->cells.height;
    space->cells++;
    space->painted += (here & PLAN_ART) != 0;
    if (here & PLAN_WALL) {
        space->walls++;
        space->high_walls += third == 0;
        space->low_walls += third == 2;
        return;
    }
    space->bare += !here;
    space->floors += (below & PLAN_WALL) + (above & PLAN_WALL);
    space->sides += (left & PLAN_WALL) + (right & PLAN_WALL);
    if (here && (!above || !below || !left || !right))
        add_support(&space->ornaments, below, above, left, right);
}

static Space space_of(const Plan *plan)
{
    Space space = {0};
    for (int y = plan->cells.y; y < plan->cells.y + plan->cells.height; y++)
        for (int x = plan->cells.x; x < plan->cells.x + plan->cells.width; x++)
            note_cell(&space, plan, x, y);
    return space;
}

/* The share of a row that walls fill. */
static double walls_in_row(const Plan *plan, int y)
{
    double walls = 0;
    for (int x = plan->cells.x; x < plan->cells.x + plan->cells.width; x++)
        walls += plan_at(plan, x, y) & PLAN_WALL;
    return walls / MAX(plan->cells.width, 1);
}

/* Each clue is from -1 to 1, and counts for a side view by its weight. The weights were set on 17
 * public games; see docs/walking.md. */
static double weigh(const Plan *plan, const Support *objects)
{
    Space space = space_of(plan);
    Rect cells = plan->cells;
    bool has_art = space.painted > 0;
    const struct {
        double weight, clue;
    } clues[] = {
        {5, balance(objects->below, objects->elsewhere, 2 + objects->count / 3)},
        {3,
         balance(space.ornaments.below, space.ornaments.elsewhere, 5 + space.ornaments.count / 3)},
        {5, balance(space.floors, space.sides, 20)},
        {2, balance(space.low_walls, space.high_walls, 10)},
        {1.5, walls_in_row(plan, cells.y + cells.height - 1) - walls_in_row(plan, cells.y)},
        {1.5, has_art * (objects->in_the_void - 0.3 * objects->count) / (objects->count + 2)},
        {1, has_art * lesser(2 * space.bare / (space.cells - space.walls + 1), 1)},
        {-3, space.walls > 0.9 * space.cells}, /* its "ground" is a floor */
        {2.25, CLAMP((log2((cells.width + 1.0) / (cells.height + 1.0)) - 0.8) / 1.5, 0, 1)},
    };

    /* With nothing to go by, a walker without gravity can at least go everywhere. */
    double sum = -2;
    for (size_t i = 0; i < G_N_ELEMENTS(clues); i++)
        sum += clues[i].weight * clues[i].clue;
    return sum;
}

static double side_view_of_map(Node *map, const GArray *things, Clues *clues)
{
    const double never = -100;
    g_auto(Plan) plan = plan_of_map(map, things, evidence_accepted_beside(clues->best[true]));
    Support objects = {&plan};
    node_visit(map, note_object, &objects);
    clues->on_mask += objects.on_mask;
    clues->off_mask += objects.off_mask;
    return map->map->projection.orientation == ORIENTATION_ORTHOGONAL ? weigh(&plan, &objects)
                                                                      : never;
}

static double side_view_of_names(Node *level, const GArray *things)
{
    NameClues names = {0};
    node_visit(level, note_names, &names);
    bool has_ladders = false;
    for (guint i = 0; i < things->len; i++) {
        Role role = g_array_index(things, Thing, i).match.role;
        names.of_side |= role == ROLE_PLATFORM;
        has_ladders |= role == ROLE_LADDER;
    }
    g_autofree char *file = g_path_get_basename(level->place.file);
    double of_file = words_include(file, "top down, topdown, rpg")                 ? -6
                     : words_include(file, "platform*, sidescroll*, side scroll*") ? 4
                                                                                   : 0;
    return of_file + 2.5 * names.of_side + 2 * has_ladders + 2 * names.has_parallax -
           1.5 * names.of_top;
}

Clues guess_clues(Node *level)
{
    g_autoptr(GArray) things = things_list(level);
    Clues clues = {
        side_view_of_names(level, things),
        {things_best_evidence(things, WALK_TOP_DOWN), things_best_evidence(things, WALK_PLATFORM)}};
    g_autoptr(GPtrArray) maps = node_list_maps(level);
    guint count = MIN(maps->len, MOST_MAPS);
    for (guint i = 0; i < count; i++)
        clues.side_view +=
            side_view_of_map(maps->pdata[(size_t)i * maps->len / count], things, &clues) / count;
    return clues;
}

/* The best that at least half of the levels have. */
static Evidence usual_evidence(const GArray *clues, bool is_side_view)
{
    Evidence evidence = 0;
    for (guint count = 0;; evidence++) {
        for (guint i = 0; i < clues->len; i++)
            count += g_array_index(clues, Clues, i).best[is_side_view] == evidence;
        if (count * 2 >= clues->len)
            return evidence;
    }
}

Verdict guess_verdict(const GArray *clues)
{
    const double loudest = 3; /* so that no one level outvotes the rest */
    double side_view = 0;
    int mask = 0;
    for (guint i = 0; i < clues->len; i++) {
        const Clues *each = &g_array_index(clues, Clues, i);
        side_view += CLAMP(each->side_view, -loudest, loudest);
        mask += each->on_mask - each->off_mask;
    }
    return (Verdict){side_view > 0 ? WALK_PLATFORM : WALK_TOP_DOWN,
                     {usual_evidence(clues, false), usual_evidence(clues, true)},
                     mask > 0};
}
