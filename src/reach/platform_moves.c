/* The moves of a walker under gravity: runs, jumps, steering in the air, climbs and drops. */
#include "reach/search.h"

enum { LONGEST_MOVE = 20 * TICKS_PER_SECOND };

/* Just off a ledge, where a jump still counts. The longest jumps begin here. */
static bool is_past_ledge(const MovementState *state)
{
    return !state->is_grounded && !state->jump.is_climbing && state->jump.grace > 1;
}

static bool is_in_air(const MovementState *state)
{
    return !state->is_grounded && !state->jump.is_climbing;
}

/* Whether the finest search is close to a goal that the others missed by under half a tile. */
static bool is_by_near_miss(const Search *search, const MovementState *state)
{
    if (search->grain != GRAIN_FINEST)
        return false;
    Size tile = search->reach->tile;
    Box box = search_box(search, state->position);
    const GArray *goals = terrain_at(search->terrain, box_centre(box))->goals;
    for (guint i = 0; i < goals->len; i++) {
        const Goal *goal = reach_goal(search->reach, g_array_index(goals, guint, i));
        if (!goal->route && goal->distance < tile.width / 2.0 &&
            boxes_meet(box_widened(goal->box, (Vec){tile.width, 2 * tile.height}), box))
            return true;
    }
    return false;
}

/* Classes are narrower where a pixel can decide: on the ground, at a ledge, and against a wall,
 * in which there may be an opening only just as high as the walker. */
static uint64_t class_of_move(const Search *search, const Step *move)
{
    const MovementState *state = &move->state;
    const Gait *gait = &search->parameters.gait;
    bool is_close = is_by_near_miss(search, state);
    double grain = is_close ? 5 : search->grain + 1;
    bool is_at_ledge = is_past_ledge(state);
    bool is_at_wall = state->velocity.x == 0 && move->keys & (HOLD_LEFT | HOLD_RIGHT);
    double across = grain * (is_at_ledge ? 8 : is_in_air(state) ? 1.5 : 3);
    double down = is_at_wall && search->grain > GRAIN_COARSE ? 6 * grain
                                                             : grain * (is_in_air(state) ? 1.5 : 4);

    /* Vertical speed counts in shares of that at take-off. */
    double take_off = sqrt(2 * gait->gravity * gait->jump_height);
    double fall = lesser(greater(state->velocity.y / take_off, -1), 1 / grain);
    unsigned rest = (unsigned)floor_to_int((fall + 1) * 3 * grain);
    rest = rest << 2 | (unsigned)floor_to_int(CLAMP(state->velocity.x / gait->speed, -1, 1) + 1.5);
    rest = rest << 3 | (is_at_ledge ? (unsigned)state->jump.grace : 0);
    rest = rest << 1 | state->is_grounded;
    rest = rest << 1 | state->jump.is_rising;
    rest = rest << 1 | state->jump.is_climbing;
    rest = rest << 1 | is_at_wall;
    rest = rest << 1 | is_close;
    Size tile = search->reach->tile;
    return class_of(floor_to_int(state->position.x * across / tile.width),
                    floor_to_int(state->position.y * down / tile.height), rest);
}

static bool has_stopped(const MovementState *before, const MovementState *after)
{
    return !is_in_air(after) && vec_is_zero(vec_subtract(before->position, after->position));
}

/* A move lasts until the state is of another class. But a take-off is followed to its end with the
 * keys held, so that no plain jump is lost by meeting a slightly worse one on the way. So is any
 * move close to a goal that was nearly reached. */
static void try_move(Search *search, guint from, Keys keys, uint64_t own_class)
{
    Step move = search_begin_move(search, from, keys);
    bool is_close = is_by_near_miss(search, &move.state);
    bool is_kept_up = is_close || keys & PRESS_JUMP;
    int shortest = is_in_air(&move.state) && !is_past_ledge(&move.state) && !is_close ? 3 : 1;
    for (uint64_t latest = own_class; move.ticks < LONGEST_MOVE;) {
        MovementState before = move.state;
        if (!search_tick(search, &move))
            return;
        bool flies = is_in_air(&move.state);
        if (flies && move.ticks < shortest)
            continue;
        uint64_t class = class_of_move(search, &move);
        if (class != latest)
            search_offer(search, &move, class);
        if (has_stopped(&before, &move.state) || (class != latest && !(flies && is_kept_up)))
            return;
        latest = class;
    }
}

void platform_moves_try(Search *search, guint from)
{
    Step step = *search_step(search, from);
    const MovementState *state = &step.state;
    const Patch *patch = terrain_at(search->terrain, search_shape(search, state->position).centre);
    uint64_t class = from == 0 ? G_MAXUINT64 : class_of_move(search, &step);
    static const Keys ways[] = {HOLD_RIGHT, HOLD_LEFT, 0};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        if (state->jump.is_rising)
            try_move(search, from, ways[i] | HOLD_JUMP, class);
        try_move(search, from, ways[i], class);
        if (!is_in_air(state) || is_past_ledge(state))
            try_move(search, from, ways[i] | HOLD_JUMP | PRESS_JUMP, class);
        if (patch->has_ladder)
            try_move(search, from, ways[i] | HOLD_UP, class);
        if (patch->has_ladder || (patch->has_one_way && state->velocity.y >= 0))
            try_move(search, from, ways[i] | HOLD_DOWN, class);
    }
}
