#include "sim/behaviours.h"

#include "base/prefetch.h"
#include "base/trigonometry.h"
#include "sim/mover.h"

static void behave_move(const BehaviourCall *call)
{
    Vec gain = {evaluate_or(&call->context, call->behaviour->move.ax, 0) / TICKS_PER_SECOND,
                evaluate_or(&call->context, call->behaviour->move.ay, 0) / TICKS_PER_SECOND};
    call->input->gain = vec_add(call->input->gain, gain);
}

/* How far to jump, once [low, high] has wholly left [start, end] and is not on its way in. A node
 * that steps on a grid comes back on the first cell instead of just outside. */
static double wrap_jump(double low, double high, double start, double end, double heading,
                        bool steps)
{
    double lap = end - start + (steps ? 0 : high - low);
    if (lap > 0 && low >= end && heading > 0)
        return -lap * (floor((low - end) / lap) + 1);
    if (lap > 0 && high <= start && heading < 0)
        return lap * (floor((start - high) / lap) + 1);
    return 0;
}

/* A sprite's bounds take longer to find than its pivot, which they always hold. */
static inline bool is_well_within(const Node *node, Box area)
{
    const Fields *now = &node->now;
    if (node->kind != NODE_SPRITE || node->parent->parent)
        return false;
    Vec pivot = {now->x + now->pivot_x * now->width * now->scale_x,
                 now->y + now->pivot_y * now->height * now->scale_y};
    return fabs(now->pivot_x - 0.5) <= 0.5 && fabs(now->pivot_y - 0.5) <= 0.5 &&
           pivot.x > area.left + 1 && pivot.x < area.right - 1 && pivot.y > area.top + 1 &&
           pivot.y < area.bottom - 1;
}

/* `start` is where the node was before this tick. */
static void wrap(Sim *sim, Node *node, Box area, Vec start)
{
    Box box = node_scene_bounds(node);
    if (box.left < area.right && box.right > area.left && box.top < area.bottom &&
        box.bottom > area.top)
        return;
    Transform to_scene = node_scene_transform(node->parent);
    Vec heading = transform_vector(&to_scene, vec_subtract((Vec){node->now.x, node->now.y}, start));
    bool steps = node_has_behaviour(node, 1U << BEHAVIOUR_STEP);
    Vec jump = {wrap_jump(box.left, box.right, area.left, area.right, heading.x, steps),
                wrap_jump(box.top, box.bottom, area.top, area.bottom, heading.y, steps)};
    if (vec_is_zero(jump))
        return;
    world_shift(node, jump);
    world_changed(sim, node, true);
}

static void behave_wrap(const BehaviourCall *call)
{
    Box area = world_area(&call->context, call->behaviour->edges.inside);
    if (!is_well_within(call->node, area))
        wrap(call->context.sim, call->node, area, call->start);
}

static void behave_face(const BehaviourCall *call)
{
    Node *node = call->node;
    Vec art = direction_vector(call->behaviour->face.art);
    Vec heading = node->state.heading;
    if (call->behaviour->face.turns)
        node->now.rotation = vec_degrees(heading) - vec_degrees(art);
    else if (heading.x * art.x != 0)
        node->now.flip_x = heading.x * art.x < 0;
    else if (heading.y * art.y != 0)
        node->now.flip_y = heading.y * art.y < 0;
}

static void behave_lifetime(const BehaviourCall *call)
{
    if (world_timer(call->context.sim, &call->memory->progress,
                    evaluate_or(&call->context, call->behaviour->time, 0)))
        world_remove(call->context.sim, call->node);
}

/* A bit for each kind that walks. */
static const unsigned GAITS =
    1U << BEHAVIOUR_WALK | 1U << BEHAVIOUR_PLATFORMER | 1U << BEHAVIOUR_PACE;

/* <block>, <bounce> and <stay> have no function, as mover.c reads them. Nor have <camera> and
 * <pause>. */
static void (*const BEHAVE[BEHAVIOUR_KIND_COUNT])(const BehaviourCall *call) = {
    [BEHAVIOUR_MOVE] = behave_move,         [BEHAVIOUR_STEER] = behave_steer,
    [BEHAVIOUR_WALK] = behave_walk,         [BEHAVIOUR_PLATFORMER] = behave_platformer,
    [BEHAVIOUR_PACE] = behave_pace,         [BEHAVIOUR_CHASE] = behave_chase,
    [BEHAVIOUR_PATROL] = behave_patrol,     [BEHAVIOUR_STEP] = behave_step,
    [BEHAVIOUR_TWEEN] = behave_tween,       [BEHAVIOUR_WRAP] = behave_wrap,
    [BEHAVIOUR_FACE] = behave_face,         [BEHAVIOUR_TRAIL] = behave_trail,
    [BEHAVIOUR_LIFETIME] = behave_lifetime,
};

static inline bool run_behaviour(BehaviourCall *call, size_t index, BehaviourKind end)
{
    if (index >= node_behaviour_count(call->node) || node_behaviour(call->node, index)->kind >= end)
        return false;
    if (call->gait->kind != GAIT_NONE) { /* a later one, such as a tween, overrules the keys */
        mover_steer(call->context.sim, call->node, *call->gait, call->input);
        call->gait->kind = GAIT_NONE;
    }
    call->behaviour = node_behaviour(call->node, index);
    call->memory = &call->node->state.behaviour_memory[index];
    BehaviourKind kind = call->behaviour->kind;
    call->is_active = kind != BEHAVIOUR_PAUSE && holds(&call->context, call->behaviour->condition);
    if (!call->is_active && !(GAITS >> kind & 1))
        return true;
    if (BEHAVE[call->behaviour->kind])
        BEHAVE[call->behaviour->kind](call);
    call->memory->has_begun = true;
    return true;
}

/* Whether nothing steers or stops it, so that it needs no mover. */
static bool moves_freely(const Node *node)
{
    return !node_has_behaviour(node, GAITS | 1U << BEHAVIOUR_BLOCK | 1U << BEHAVIOUR_BOUNCE |
                                         1U << BEHAVIOUR_STAY);
}

static bool is_noticeable(Vec v)
{
    return fabs(v.x) > SHAPE_SKIN || fabs(v.y) > SHAPE_SKIN || vec_length(v) > SHAPE_SKIN;
}

/* A fast path that does what movement_step would, for bullets and particles in their thousands. */
static inline void move_freely(Sim *sim, Node *node, const MovementInput *input)
{
    Vec before = {node->now.x, node->now.y};
    node->now.vx += input->gain.x;
    node->now.vy += input->gain.y;
    Vec step = movement_distance((Vec){node->now.vx, node->now.vy}, input->gain, input->shift);
    node->now.x += step.x;
    node->now.y += step.y;
    node->state.is_grounded = false;
    node->state.is_moving = is_noticeable(step);
    if (node->state.is_moving)
        node->state.heading = step;
    if (node->now.x != before.x || node->now.y != before.y)
        world_changed(sim, node, false);
}

static void move(BehaviourCall *call)
{
    Node *node = call->node;
    Vec before = {node->now.x, node->now.y};
    MovementReport report;
    mover_step(call->context.sim, node, *call->gait, call->input, &report);
    call->gait->kind = GAIT_NONE;
    if (node->now.x != before.x || node->now.y != before.y)
        world_changed(call->context.sim, node, false);

    const Behaviour *feet = node_find_feet(node);
    call->behaviour = feet ? feet : node_find_behaviour(node, BEHAVIOUR_WALK);
    call->memory = call->behaviour ? node_behaviour_memory(node, call->behaviour) : NULL;

    /* One that is thrown back does not turn round. */
    bool goes_by_keys = feet || (call->memory && call->memory->gait.recovery > 0);
    node->state.is_moving = !goes_by_keys && is_noticeable(report.intended);
    if (node->state.is_moving) {
        Vec velocity = {node->now.vx, node->now.vy};
        bool has_rebounded = node_find_behaviour(node, BEHAVIOUR_BOUNCE) && is_noticeable(velocity);
        node->state.heading = has_rebounded ? velocity : report.intended;
    }
    if (call->behaviour)
        gait_finish(call, report.ground);
}

static void run_behaviours(Sim *sim, Node *node)
{
    Gait gait = {GAIT_NONE};
    MovementInput input = {0};
    BehaviourCall call = {context_of(sim, node), node, .start = {node->now.x, node->now.y},
                          .gait = &gait, .input = &input};
    size_t index = 0;
    while (run_behaviour(&call, index, BEHAVIOUR_BLOCK))
        index++;
    if (moves_freely(node))
        move_freely(sim, node, &input);
    else
        move(&call);
    while (run_behaviour(&call, index, BEHAVIOUR_KIND_COUNT))
        index++;
}

/* What run_behaviours comes to for snow or stars, which need not read their behaviours at all. */
static inline void drift(Sim *sim, Node *node)
{
    Vec start = {node->now.x, node->now.y};
    move_freely(sim, node, &(MovementInput){0});
    if (!node_has_behaviour(node, 1U << BEHAVIOUR_WRAP))
        return;
    Context context = context_of(sim, node);
    Box area = world_area(&context, NULL);
    if (!is_well_within(node, area))
        wrap(sim, node, area, start);
}

/* Thousands of nodes do not fit a core's cache. So a node is prefetched well ahead, and what it
 * points to a few nodes later, when the pointers can be read without a stall. */
PREFETCHER void prefetch_next_nodes(const Sim *sim, const Node *node)
{
    enum { FAR = 12, MIDDLE = 8, NEAR = 4 };
    if (node->state.slot + FAR >= sim->nodes->len)
        return;
    Node *const *next = (Node *const *)sim->nodes->pdata + node->state.slot;
    prefetch(next[FAR], sizeof(Node));
    if (!node->does_more_than_drift)
        return; /* and probably nor do those that follow */
    __builtin_prefetch(next[MIDDLE]->behaviours);
    __builtin_prefetch(next[MIDDLE]->state.behaviour_memory);
    if (next[NEAR]->behaviours)
        prefetch(next[NEAR]->behaviours->data, next[NEAR]->behaviours->len * sizeof(Behaviour));
}

void behaviours_tick(Sim *sim, Node *node)
{
    prefetch_next_nodes(sim, node);
    if (world_is_paused_for(sim, node))
        return;
    if (node->state.tweens)
        tweens_tick(sim, node);
    if ((!node->behaviours && node->now.vx == 0 && node->now.vy == 0) || node_is_frozen(node)) {
        node->state.is_moving = false;
        return;
    }
    Fields before;
    bool may_be_first_change = !sim->has_changed; /* in this tick; later ones need no comparing */
    if (may_be_first_change)
        before = node->now;
    Vec heading = node->state.heading;
    bool was_grounded = node->state.is_grounded;
    bool was_moving = node->state.is_moving;
    if (node->does_more_than_drift)
        run_behaviours(sim, node);
    else
        drift(sim, node);
    sim->needs_next_tick |= node->state.is_grounded != was_grounded ||
                            node->state.is_moving != was_moving ||
                            !vec_is_zero(vec_subtract(node->state.heading, heading));
    if (may_be_first_change && !fields_equal(&before, &node->now))
        sim->has_changed = true;
}

void behaviours_restart_from_here(Node *node, Vec was_at)
{
    Vec moved_by = vec_subtract((Vec){node->now.x, node->now.y}, was_at);
    for (size_t i = 0; i < node_behaviour_count(node); i++) {
        BehaviourKind kind = node_behaviour(node, i)->kind;
        if (kind == BEHAVIOUR_TRAIL || kind == BEHAVIOUR_PATROL)
            node->state.behaviour_memory[i].anchor =
                vec_add(node->state.behaviour_memory[i].anchor, moved_by);
    }
}
