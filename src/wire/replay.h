/* An event log, read back. It may be a run's own, or typed by hand with only ticks and inputs. */
#pragma once

#include "base/fault.h"
#include "base/input.h"
#include "base/ticks.h"
#include "scene/walk.h"

typedef enum {
    REPLAY_INPUT,
    REPLAY_RESTART,
    REPLAY_WALK,
    REPLAY_QUIT,
    REPLAY_BREAK, /* the log cannot repeat its run past here */
} ReplayKind;

typedef struct {
    Tick tick;
    ReplayKind kind;
    InputEvent input;
    Place place;
    const char *reason; /* for a break */
    WalkMode walk_mode;
    bool has_point; /* at which the walker starts */
    Vec point;
} ReplayStep;

/* A level that the recorded run went to. */
typedef struct {
    uint64_t hash;
    WalkMode walk_mode; /* WALK_OFF if it had no walker */
} ReplayEntry;

typedef struct {
    GArray *steps; /* in order of their ticks; a quit or a break is the last */
    guint taken;
    bool has_hash;
    uint64_t seed, hash;
    Walk walk;
    const char *level; /* that was picked, interned; or NULL */
    GArray *kept;      /* of Variable */
    GArray *entered;   /* of ReplayEntry, less those replayed */
} Replay;

/* One with no steps. */
Replay *replay_create(void);

/* NULL after errors, each of which names its line. */
Replay *replay_read(const char *path, Faults *faults);

/* The first step that has not been taken. NULL if there is none, or no replay. */
static inline const ReplayStep *replay_next(const Replay *replay)
{
    return replay && replay->taken < replay->steps->len
               ? &g_array_index(replay->steps, ReplayStep, replay->taken)
               : NULL;
}

/* Play has gone to a scene. False, at most once, if the recorded run went to a different one. */
bool replay_enter(Replay *replay, uint64_t hash);

void replay_free(Replay *replay);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Replay, replay_free)
