/* Play that goes on from a moment, and keeps the keys that have led to it. */
#pragma once

#include "reach/archive.h"
#include "sim/world.h"

typedef struct {
    Reach *level;
    struct Visit *visit;
    Controls controls;
    Sim *sim;
    GByteArray *keys; /* from the start of the game */
    Node *hero;       /* NULL while there is none */
    Box box;          /* the hero's */
} Run;

void run_find_hero(Run *run);

void run_begin(Run *run, const Moment *moment);

void run_release(Run *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_release)

void run_tick(Run *run, Keys keys);

/* Whether a <go> is taking it to another level. */
bool run_is_leaving(const Run *run);

/* A rule may refuse the hero, so touching a door or a pickup is not enough. */
bool run_reaches(const Run *run, const Goal *goal);

bool run_is_in_air(const Run *run);

/* Nothing need stop a hero that walks or falls off the level, and there is no end to such places.
 */
bool run_is_in_level(const Run *run);

Moment *run_take_moment(const Run *run);
