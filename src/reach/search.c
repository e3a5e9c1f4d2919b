#include "reach/search.h"

#include "reach/goals.h"
#include "sim/evaluate.h"
#include "sim/mover.h"
#include "sim/touches.h"

typedef struct Slot {
    uint64_t class;
    guint step; /* 0 for an empty slot, since the start has no class */
} Slot;

static Slot *slot_for(const Search *search, uint64_t class)
{
    size_t mask = search->slot_count - 1;
    size_t index = (class ^ class >> 31) * 0x9e3779b97f4a7c15U >> 36 & mask;
    while (search->slots[index].step && search->slots[index].class != class)
        index = (index + 1) & mask;
    return &search->slots[index];
}

static void grow_slots(Search *search)
{
    g_autofree Slot *old = search->slots;
    size_t count = search->slot_count;
    search->slot_count = MAX(2 * count, 1024);
    search->slots = g_new0(Slot, search->slot_count);
    for (size_t i = 0; i < count; i++)
        if (old[i].step)
            *slot_for(search, old[i].class) = old[i];
}

bool search_has_seen(const Search *search, uint64_t class)
{
    return slot_for(search, class)->step != 0;
}

static void add_step(Search *search, const Step *step)
{
    Reach *reach = search->reach;
    g_array_append_vals(search->steps, step, 1);
    reach->cells[grid_index(&reach->grid, search_shape(search, step->state.position).centre)] |=
        CELL_REACHED;
}

void search_offer(Search *search, const Step *move, uint64_t class)
{
    if (2 * (size_t)search->steps->len > search->slot_count)
        grow_slots(search);
    Slot *slot = slot_for(search, class);
    if (!slot->step) {
        *slot = (Slot){class, search->steps->len};
        add_step(search, move);
    }
    if (search->parameters.has_feet && slot->step != move->parent)
        g_array_append_vals(search->edges, &(Edge){move->parent, slot->step}, 1);
}

/* As in play, a hazard acts only when the contact with it begins. For one that lies on the
 * start, that is in the first tick. */
static bool meets_hazard(Search *search, Shape before, Shape after, const MovementReport *report,
                         bool is_first_tick)
{
    Box swept = box_widened(box_union(shape_bounds(&before), shape_bounds(&after)), (Vec){1, 1});
    const GArray *hazards = terrain_hazards(search->terrain, swept);
    if (hazards->len == 0 || (!is_first_tick && obstacles_touch(hazards, &before)))
        return false;
    Body body = {.shape = after, .start = before.centre, .bend_count = report->hit_count};
    for (int i = 0; i < report->hit_count; i++)
        body.bends[i] = report->hits[i].bend;
    return !isinf(touches_time_of_reaching(&body, hazards));
}

static bool takes_walker_away(const Goal *goal, Shape before, Shape after)
{
    if (goal->kind != GOAL_DOOR || !goal->door.to || !goal->door.is_taken_by_touch)
        return false;
    return goal->door.is_edge ? goal_is_touched(goal, shape_bounds(&(Shape){after.centre}))
                              : !goal_is_touched(goal, shape_bounds(&before));
}

/* Whether no wall is within a tick's flight. Most steps are such, and need not look for any. */
static bool flies_free(const Search *search, const MovementState *state, const Shape *shape)
{
    if (!search->parameters.has_feet || state->is_grounded || state->jump.grace > 1)
        return false;
    const Gait *gait = &search->parameters.gait;
    Vec most = {greater(fabs(state->velocity.x), gait->speed),
                greater(fabs(state->velocity.y) + gait->gravity / TICKS_PER_SECOND, gait->speed)};
    return terrain_is_open_air(
        search->terrain,
        box_widened(shape_bounds(shape), vec_scale(most, 1.01 / TICKS_PER_SECOND)));
}

bool search_tick(Search *search, Step *move)
{
    Step *parent = search_step(search, move->parent);
    MovementInput input = move->ticks++ == 0
                              ? input_of_keys(move->keys, parent->keys)
                              : input_of_keys(move->keys & (Keys)~PRESS_JUMP, move->keys);
    Shape before = search_shape(search, move->state.position);
    MovementReport report;
    search->parameters.passes_through = flies_free(search, &move->state, &before);
    move->state = movement_step(&search->walls, &search->parameters, move->state, input, &report);
    Shape after = search_shape(search, move->state.position);
    const Patch *patch = terrain_at(search->terrain, after.centre);
    bool is_first_tick = move->parent == 0 && move->ticks == 1;
    if (patch->hazards->len > 0 && meets_hazard(search, before, after, &report, is_first_tick)) {
        parent->has_way_out = true;
        move->state.jump.is_climbing &= move->state.velocity.y == 0;
        move->state.position = search_step(search, 0)->state.position;
        move->state.velocity = (Vec){0, 0};
        return search->parameters.has_feet || is_first_tick;
    }
    bool stays = true;
    for (guint i = 0; i < patch->goals->len; i++) {
        guint index = g_array_index(patch->goals, guint, i);
        const Goal *goal = reach_goal(search->reach, index);
        if (!goal_is_touched(goal, shape_bounds(&after)))
            continue;
        if (g_array_index(search->touches, Step, index).ticks == 0)
            g_array_index(search->touches, Step, index) = *move;
        parent->has_way_out |= goal->kind != GOAL_PICKUP;
        stays &= !takes_walker_away(goal, before, after);
    }
    return stays;
}

Route *search_route(const Search *search, guint goal)
{
    const Step *last = &g_array_index(search->touches, Step, goal);
    guint ticks = 0;
    for (const Step *step = last; step->ticks > 0; step = search_step(search, step->parent))
        ticks += step->ticks;
    if (ticks == 0)
        return NULL;
    g_autofree Keys *keys = g_new(Keys, ticks);
    Keys *next = keys + ticks;
    for (const Step *step = last; step->ticks > 0; step = search_step(search, step->parent))
        for (int tick = step->ticks; tick-- > 0;)
            *--next = tick == 0 ? step->keys : step->keys & (Keys)~PRESS_JUMP;
    return route_create(keys, ticks);
}

static Gait gait_of(Sim *sim, Node *walker)
{
    Context context = context_of(sim, walker);
    const Behaviour *feet = node_find_feet(walker);
    const Behaviour *own = feet ? feet : node_find_behaviour(walker, BEHAVIOUR_WALK);
    return (Gait){feet ? GAIT_PLATFORMER : GAIT_WALK, evaluate_or(&context, own->speed, 0),
                  evaluate_or(&context, own->acceleration, INFINITY),
                  feet ? evaluate_or(&context, feet->platformer.gravity, 0) : 0,
                  feet ? evaluate_or(&context, feet->platformer.jump_height, 0) : 0};
}

static Search *search_create(Reach *reach, Sim *sim, Grain grain)
{
    Node *walker = scene_find_in_play(sim->scene, sim->scene->walker);
    Search *search = g_new0(Search, 1);
    search->reach = reach;
    search->grain = grain;
    search->is_orthogonal =
        !sim->first_map || sim->first_map->map->projection.orientation == ORIENTATION_ORTHOGONAL;
    search->parameters = mover_parameters(sim, walker, gait_of(sim, walker));
    const Collider *collider = &search->parameters.collider;
    search->shape = shape_of_collider(collider, (Vec){0, 0});
    search->to_scene = transform_vector(&collider->to_scene, (Vec){1, 1});
    search->terrain = terrain_create(
        sim, walker, reach->goals,
        vec_add(search->shape.half, (Vec){reach->tile.width * 0.6, reach->tile.height * 0.6}));
    search->walls = terrain_walls(search->terrain);
    search->steps = g_array_new(FALSE, FALSE, sizeof(Step));
    search->edges = g_array_new(FALSE, FALSE, sizeof(Edge));
    search->touches = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Step)), reach->goals->len);
    grow_slots(search);
    add_step(search, &(Step){mover_state(sim, walker)});
    return search;
}

Search *search_run(Reach *reach, Sim *sim, const ReachOptions *options, Grain grain)
{
    Search *search = search_create(reach, sim, grain);
    size_t most = reach_most_states(options);
    for (guint next = 0; next < search->steps->len && !reach->gave_up; next++) {
        (search->parameters.has_feet ? platform_moves_try : top_down_moves_try)(search, next);
        reach->gave_up = search->steps->len > most ||
                         (options->is_cancelled && g_atomic_int_get(options->is_cancelled));
    }
    reach->states += search->steps->len;
    return search;
}

void search_free(Search *search)
{
    terrain_free(search->terrain);
    g_array_unref(search->steps);
    g_array_unref(search->edges);
    g_array_unref(search->touches);
    g_free(search->slots);
    g_free(search);
}
