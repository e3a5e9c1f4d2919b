#include "sim/behaviours.h"

/* Polynomials, because sines differ in their last bit from one C library to another. */
static double eased(Ease ease, double t)
{
    switch (ease) {
    case EASE_IN:
        return t * t;
    case EASE_OUT:
        return t * (2 - t);
    case EASE_IN_OUT:
        return t * t * (3 - 2 * t);
    case EASE_LINEAR:
        break;
    }
    return t;
}

/* Counts a tick and sets the field. False once it has arrived for good. */
static bool advance(Sim *sim, Node *node, RunningTween *tween)
{
    double laps = ++tween->elapsed / greater(tween->ticks, 1);
    bool goes_on = tween->repeat != REPEAT_ONCE || laps < 1 - 1e-9;
    double t = !goes_on                       ? 1
               : tween->repeat == REPEAT_LOOP ? fmod(laps, 1)
                                              : 1 - fabs(1 - fmod(laps, 2));
    double value =
        t == 1 ? tween->to : tween->from + (tween->to - tween->from) * eased(tween->ease, t);
    bool has_jumped = tween->repeat == REPEAT_LOOP && t * tween->ticks < 1;
    field_set(&node->now, tween->field, value);
    world_changed(sim, node, has_jumped);
    return goes_on;
}

static RunningTween evaluate_tween(const Context *context, const Tween *tween, double current)
{
    double from = evaluate_or(context, tween->from, current);
    double to = evaluate_or(context, tween->to, from + evaluate_or(context, tween->by, 0));
    double ticks = evaluate_or(context, tween->time, 0) * TICKS_PER_SECOND;
    return (RunningTween){tween->field, from, to, ticks, 0, tween->ease, tween->repeat};
}

/* It is worked out afresh each tick, so that an edit to the file shows at once. */
void behave_tween(const BehaviourCall *call)
{
    const Tween *tween = &call->behaviour->tween;
    BehaviourMemory *memory = call->memory;
    if (!tween->field)
        return;
    double written = field_get(&call->node->state.origin->now, tween->field);
    if (!memory->has_begun)
        memory->anchor.x = field_get(&call->node->now, tween->field) - written;
    RunningTween running = evaluate_tween(&call->context, tween, written + memory->anchor.x);
    if (tween->repeat == REPEAT_ONCE && memory->progress >= greater(running.ticks, 1) - 1e-6)
        return;
    running.elapsed = memory->progress++;
    advance(call->context.sim, call->node, &running);
}

void tween_start(const Context *context, Node *node, const Tween *tween)
{
    if (!tween->field)
        return;
    RunningTween running = evaluate_tween(context, tween, field_get(&node->now, tween->field));
    if (!node->state.tweens)
        node->state.tweens = g_array_new(FALSE, FALSE, sizeof(RunningTween));
    for (guint i = node->state.tweens->len; i-- > 0;)
        if (g_array_index(node->state.tweens, RunningTween, i).field == tween->field)
            g_array_remove_index(node->state.tweens, i);
    g_array_append_val(node->state.tweens, running);
    field_set(&node->now, tween->field, running.from);
    world_changed(context->sim, node, true);
}

void tweens_tick(Sim *sim, Node *node)
{
    for (guint i = node->state.tweens->len; i-- > 0;)
        if (!advance(sim, node, &g_array_index(node->state.tweens, RunningTween, i)))
            g_array_remove_index(node->state.tweens, i);
}
