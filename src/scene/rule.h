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
    const Name *nodes;
    union {
        const GArray *assignments;
        struct {
            Placement placement;
            Name template, parent;
            const Formula *count;
        };
        Name animation;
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
            const char *path;
            const Name *carry;
        } leave;
    };
} Action;

typedef struct {
    Trigger trigger;
    Place place;
    const char *identity; /* the same after a reload; see scene.h */
    uint32_t digest;      /* of its element, to tell when a save has edited it */
    const Name *subjects, *with;
    Edges edges;
    Binding keys;
    const Formula *value; /* a timer's time, or what is watched */
    const Formula *condition, *cooldown;
    int twin; /* how many rules further on its <else> is, or the reverse; 0 if it has none */
    GArray *actions;
} Rule;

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
    Tick due;
    uint64_t owner, self, other;
} Waiting;
