/* How to walk through an editor's level. Each setting can come from an option, from an event log
 * and, except the depth, from a property of the map or from diorama.xml. It is spelled the same in
 * all. */
#pragma once

#include "base/geometry.h"

typedef enum { WALK_OFF, WALK_AUTO, WALK_TOP_DOWN, WALK_PLATFORM } WalkMode;

typedef enum {
    WALK_MODE,
    WALK_VIEW,
    WALK_SOLID,
    WALK_SIZE,
    WALK_SPEED,
    WALK_JUMP,
    WALK_GRAVITY,
    WALK_DEPTH,
    WALK_SETTING_COUNT,
} WalkSetting;

/* Lengths are in tiles. What is not given is zero. */
typedef struct {
    const char *given[WALK_SETTING_COUNT]; /* interned */
    WalkMode mode;
    Size view;
    Vec size;
    double speed, jump, gravity, depth;
    bool has_point; /* at which the user has asked for it to start, in the level's pixels */
    Vec point;
    bool wants_walls, wants_links; /* even with the walker off */
} Walk;

extern const char *const WALK_MODES[];
extern const char *const WALK_OPTIONS[WALK_SETTING_COUNT];

/* NULL if the text is good, or else what it should have been. */
const char *walk_set(Walk *walk, WalkSetting setting, const char *text);
