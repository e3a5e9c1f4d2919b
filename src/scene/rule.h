/* Rules as data: when a trigger fires and the condition holds, the actions run in order. A rule
 * belongs to a node, which for most is the scene's root. */
#pragma once

#include "asset/sound.h"
#include "base/fault.h"
#include "base/ticks.h"
#include "scene/behaviour.h"

typedef enum {
    TRIGGER_START,
    TRIGGER_TOUCH,
    TRIGGER_KEY,
    TRIGGER_RELEASE,
    TRIGGER_HOLD,
    TRIGGER_CLICK,
    TRIGGER_EVERY,
    TRIGGER_AFTER,
    TRIGGER_WHEN,
    TRIGGER_WHILE,
    TRIGGER_CHANGE,
    TRIGGER_COUNT,
} Trigger;

typedef enum {
    ACTION_SET,
    ACTION_ADD,
    ACTION_SPAWN,
    ACTION_REMOVE,
    ACTION_PLACE,
    ACTION_ANIMATE,
    ACTION_TWEEN,
    ACTION_SOUND,
    ACTION_EMIT,
    ACTION_WAIT,
    ACTION_RESTART,
    ACTION_GO,
    ACTION_DO,
    ACTION_ELSE, /* stands between the two halves of a <do> */
    ACTION_KIND_COUNT,
} ActionKind;

/* `target` is a variable or a field, where a field without a node is that of the action's nodes. */
typedef struct {
    const Formula *target, *value;
    Colour colour; /* for a field that is one */
} Assignment;

/* Where a node is put, and the velocity that it starts with. */
typedef struct {
    Name at;
    const Formula *named_at; /* instead of `at`: a text that gives the name */
    const Formula *x, *y;
    Name within; /* a random free cell of this node */
    double cell;
    const Name *avoid, *over;
    Name toward;
    const Formula *angle, *speed;
} Placement;

typedef struct {
    const Sound *sound;
    double volume;
    const Formula *condition; /* for music */
} Playback;

typedef struct {
    ActionKind kind;
    const Formula *condition;
    const Name *nodes; /* what it acts on. A <do> that has some runs once for each, as `other`. */
    union {
        const GArray *assignments;
        struct {
            Placement placement;
            Name template, parent;
            const Formula *count;
        };
        const Formula *animation; /* gives its name */
        struct {
            /* How many actions to skip if a <do> fails, or on coming to its <else>. */
            guint block_length;
            bool has_else;
        };
        Tween tween;
        Playback sound;
        struct {
            Name name;
            const Formula *value;
        } emit;
        struct {
            const Formula *time;
            bool renews;
        };
        struct {
            Place place;
            const Formula *scene, *map, *level; /* texts; each may be NULL */
            const Formula *at, *x, *y;
            const Name *carry;
            bool forgets;
        } leave;
    };
} Action;

typedef struct {
    Trigger trigger;
    Place place;
    const char *identity;    /* the same after a reload; see scene.h */
    uint32_t digest;         /* of its element, to tell when a save has edited it */
    uint32_t trigger_digest; /* the same, without its actions */
    const Name *subjects, *with;
    Edges edges;
    unsigned
        sides; /* of the subject, on which a touch counts: a bit for each Direction, or 0 for any */
    Binding keys;
    const Formula *value; /* a timer's time, or what is watched */
    const Formula *condition, *cooldown;
    int twin; /* how many rules further on its <else> is, or the reverse; 0 if it has none */
    GArray *actions;
} Rule;

static inline const Action *rule_action(const Rule *rule, guint index)
{
    return &g_array_index(rule->actions, Action, index);
}

/* The innermost <do each> round the action at that index, or NULL. */
static inline const Action *rule_loop_round(const Rule *rule, guint index)
{
    for (guint start = index; start-- > 0;) {
        const Action *block = rule_action(rule, start);
        if (block->kind == ACTION_DO && block->nodes && index <= start + block->block_length)
            return block;
    }
    return NULL;
}

/* What one rule of one node remembers between ticks. */
typedef struct {
    bool is_on; /* it has fired, or for `when`, its formula holds */
    double elapsed, last_value;
    Tick ready_at;
} RuleMemory;

/* A rule that has stopped at a <wait>. Nodes are known by their serial numbers. */
typedef struct {
    const Rule *rule;
    unsigned waits_passed;
    Tick ticks_left;
    bool began_frozen, began_paused; /* if so, it does not rest for that reason */
    uint64_t owner, self, other;
} Waiting;
