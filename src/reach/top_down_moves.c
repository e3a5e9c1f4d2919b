/* The moves of a walker seen from above. Each goes to the next point of a lattice that includes the
 * cells' centres, so it lines up with corridors. The fine search also slides along walls, which
 * finds openings that lie off the lattice. */
#include "reach/search.h"

enum { LONGEST_MOVE = 10000 };

/* The bits of a class that say on which sides of its lattice point a state lies. */
enum { OFF_POINT = 15 };

typedef struct {
    Vec origin, spacing; /* in the walker's own pixels */
} Spacing;

static Spacing spacing_of(const Search *search)
{
    Vec tile = {search->reach->tile.width / search->to_scene.x,
                search->reach->tile.height / search->to_scene.y};
    Vec centre = {search->shape.centre.x / search->to_scene.x,
                  search->shape.centre.y / search->to_scene.y};
    double points = (search->grain > GRAIN_COARSE ? 2 : 1) * (search->is_orthogonal ? 1 : 2);
    return (Spacing){vec_subtract(vec_scale(tile, 0.5), centre), vec_scale(tile, 1 / points)};
}

static Vec on_lattice(const Spacing *lattice, Vec position)
{
    return (Vec){(position.x - lattice->origin.x) / lattice->spacing.x,
                 (position.y - lattice->origin.y) / lattice->spacing.y};
}

/* A state that is well off its lattice point must not stand in for one that is on it. */
static uint64_t class_at(const Search *search, const Spacing *lattice, Vec position)
{
    Vec at = on_lattice(lattice, position);
    int column = floor_to_int(at.x + 0.5);
    int row = floor_to_int(at.y + 0.5);
    double slack = search->grain > GRAIN_COARSE ? 0.2 : 0.1;
    unsigned rest = (unsigned)(at.x - column > slack) | (unsigned)(column - at.x > slack) << 1 |
                    (unsigned)(at.y - row > slack) << 2 | (unsigned)(row - at.y > slack) << 3;
    return class_of(column, row, rest);
}

static int ticks_to_next_point(double at, double pace)
{
    double next = pace > 0 ? floor_to_int(at + 1.25) : ceil_to_int(at - 1.25);
    return CLAMP(floor_to_int((next - at) / pace + 0.5), 1, LONGEST_MOVE);
}

static bool is_in_wall(Search *search, Vec position)
{
    Shape shape = search_shape(search, position);
    return obstacles_touch(search->walls.find(search->terrain, WALLS_SOLID, vicinity_of(&shape)),
                           &shape);
}

/* Unless it `slides`, a move counts only if it gets to its lattice point, or touches a goal. */
static void try_move(Search *search, const Spacing *lattice, guint from, Keys keys, bool slides)
{
    Step move = search_begin_move(search, from, keys);
    MovementInput input = input_of_keys(keys, 0);
    Vec velocity = movement_wanted_velocity(&input, search->parameters.gait.speed);
    Vec stride = movement_distance(velocity, input.gain, input.shift);
    Vec start = move.state.position;
    Vec at = on_lattice(lattice, start);
    int ticks = stride.x != 0 ? ticks_to_next_point(at.x, stride.x / lattice->spacing.x)
                              : ticks_to_next_point(at.y, stride.y / lattice->spacing.y);
    Vec end = start;
    for (int tick = 0; tick < ticks; tick++) /* added up as in play, to round alike */
        end = vec_add(end, stride);
    uint64_t class = class_at(search, lattice, end);
    if ((!slides || search->grain == GRAIN_COARSE) && search_has_seen(search, class))
        return;
    if (!slides && is_in_wall(search, end) &&
        terrain_at(search->terrain, search_shape(search, start).centre)->goals->len == 0)
        return;

    if (terrain_is_clear(search->terrain,
                         box_union(search_box(search, start), search_box(search, end)))) {
        move.state = (MovementState){end, velocity};
        move.ticks = (uint16_t)ticks;
        /* In the open, one state on the lattice point does for all that are near it. */
        bool is_covered =
            class & OFF_POINT && search_has_seen(search, class & ~(uint64_t)OFF_POINT);
        if (!is_covered && (stride.x == 0 || stride.y == 0 || !search->is_orthogonal))
            search_offer(search, &move, class);
        return;
    }
    for (bool moves = true; moves && move.ticks < ticks;) {
        Vec before = move.state.position;
        if (!search_tick(search, &move))
            return;
        bool is_first_tick = from == 0 && move.ticks == 1; /* which a hazard may undo */
        moves = is_first_tick || (!vec_is_zero(vec_subtract(move.state.position, before)) &&
                                  !vec_is_zero(move.state.velocity));
    }
    if (slides || move.ticks == ticks)
        search_offer(search, &move, class_at(search, lattice, move.state.position));
}

/* Whether the walker fits into a tile with a tick's stride to spare. Among walls of whole tiles, it
 * can then go wherever the lattice does. */
static bool fits_a_tile(const Search *search)
{
    Size tile = search->reach->tile;
    double stride = search->parameters.gait.speed / TICKS_PER_SECOND;
    return search->is_orthogonal && search->shape.half.x + stride < tile.width / 2.0 &&
           search->shape.half.y + stride < tile.height / 2.0;
}

void top_down_moves_try(Search *search, guint from)
{
    static const Keys ways[] = {HOLD_LEFT,
                                HOLD_RIGHT,
                                HOLD_UP,
                                HOLD_DOWN,
                                HOLD_LEFT | HOLD_UP,
                                HOLD_LEFT | HOLD_DOWN,
                                HOLD_RIGHT | HOLD_UP,
                                HOLD_RIGHT | HOLD_DOWN};
    Spacing lattice = spacing_of(search);
    const Patch *patch = terrain_at(
        search->terrain, search_shape(search, search_step(search, from)->state.position).centre);
    bool slides = !search->is_orthogonal ||
                  (search->grain > GRAIN_COARSE &&
                   (patch->has_odd_shapes || patch->goals->len > 0 || !fits_a_tile(search)));
    size_t count = slides ? G_N_ELEMENTS(ways) : DIRECTION_COUNT;
    for (size_t i = 0; i < count; i++)
        try_move(search, &lattice, from, ways[i], slides);
}

bool top_down_has_all_cells(const Search *search)
{
    return fits_a_tile(search) && terrain_keeps_to_tiles(search->terrain);
}
