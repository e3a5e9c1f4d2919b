#include "sim/animations.h"

#include "sim/evaluate.h"

static void start(Sim *sim, Node *node, const NamedAnimation *named)
{
    node->sprite.animation = named->animation;
    node->sprite.name = named->name;
    node->sprite.look = NULL;
    node->sprite.start = sim->scene->play.age;
    sim->has_changed = true;
}

void node_animate(Sim *sim, Node *node, Name name)
{
    const NamedAnimation *named = node_find_animation(node, name);
    if (!named)
        return;
    AnimationChoice *choice = &node->state.animation;
    choice->is_by_rule =
        !names_contain((Name[]){NAME_IDLE, NAME_WALK, NAME_JUMP, NAME_CLIMB, NULL}, name);
    choice->own_at_rule = choice->own;
    if (named->animation != node->sprite.animation || !named->animation->loops)
        start(sim, node, named);
}

/* The one for what it is doing, without a condition: "walk-up" if there is that, or else "walk". */
static const NamedAnimation *for_gait(const Node *node)
{
    Name gait = node->state.animation.of_gait;
    size_t length = gait ? strlen(gait) : 0;
    const NamedAnimation *plain = NULL;
    for (guint i = 0; gait && i < node->sprite.named->len; i++) {
        const NamedAnimation *named = &g_array_index(node->sprite.named, NamedAnimation, i);
        if (named->condition || !named->name || strncmp(named->name, gait, length) != 0)
            continue;
        if (named->name == gait)
            plain = named;
        else if (named->name[length] == '-' &&
                 strcmp(named->name + length + 1, DIRECTION_NAMES[node_facing(node)]) == 0)
            return named;
    }
    return plain;
}

/* NULL if nothing chooses one, so that the sprite keeps what it shows. */
static const NamedAnimation *own_choice(Sim *sim, Node *node)
{
    Context context = context_of(sim, node);
    if (node->sprite.frame) {
        int index = floor_to_int(evaluate(&context, node->sprite.frame) + EPSILON);
        return &g_array_index(node->sprite.named, NamedAnimation,
                              CLAMP(index, 0, (int)node->sprite.named->len - 1));
    }
    bool has_conditions = false;
    for (guint i = 0; i < node->sprite.named->len; i++) {
        const NamedAnimation *named = &g_array_index(node->sprite.named, NamedAnimation, i);
        if (named->condition && holds(&context, named->condition))
            return named;
        has_conditions |= named->condition != NULL;
    }
    const NamedAnimation *of_gait = for_gait(node);
    if (of_gait)
        return of_gait;
    return has_conditions ? node_default_animation(node) : NULL;
}

static bool is_jump(Name name)
{
    return name == NAME_JUMP || (name && g_str_has_prefix(name, "jump-"));
}

/* An animation that a rule has started plays through once. So does one that does not loop, such as
 * a turn, unless it is a jump, or it or the next one has a condition. */
static bool must_finish(const Node *node, const NamedAnimation *wanted)
{
    const NamedAnimation *shown = node_find_animation(node, node->sprite.name);
    return node->state.animation.is_by_rule ||
           (!node->sprite.animation->loops && !is_jump(node->sprite.name) && !wanted->condition &&
            !(shown && shown->condition));
}

/* Whether a rule's animation stays after it has played once. One that loops stays until the
 * sprite's own choice changes. Any other stays on its last frame while the sprite is idle. */
static bool stays_by_rule(const Node *node, const NamedAnimation *wanted)
{
    const AnimationChoice *choice = &node->state.animation;
    bool is_idle =
        wanted->name == NAME_IDLE ||
        (!wanted->condition && (choice->of_gait == NAME_IDLE || wanted != for_gait(node)));
    return choice->is_by_rule &&
           (node->sprite.animation->loops ? wanted->name == choice->own_at_rule : is_idle);
}

void animation_choose(Sim *sim, Node *node)
{
    const NamedAnimation *wanted =
        node->kind == NODE_SPRITE && node->sprite.named ? own_choice(sim, node) : NULL;
    AnimationChoice *choice = &node->state.animation;
    choice->own = wanted ? wanted->name : NULL;
    if (!choice->own_at_rule) /* the rule came before its first choice */
        choice->own_at_rule = choice->own;
    if (!wanted || wanted->name == node->sprite.name)
        return;
    bool is_busy = must_finish(node, wanted) &&
                   ticks_to_milliseconds(sim->scene->play.age - node->sprite.start) <
                       animation_duration(node->sprite.animation);
    sim->needs_next_tick |= is_busy;
    if (is_busy || stays_by_rule(node, wanted))
        return;
    choice->is_by_rule = false;
    start(sim, node, wanted);
}
