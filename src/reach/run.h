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

/* Sets `hero` and `box` from `sim`. */
void run_find_hero(Run *run);

/* This resumes the moment's scene, so only one run of a scene can go on at a time. */
void run_begin(Run *run, const Moment *moment);
void run_release(Run *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_release)

void run_tick(Run *run, Keys keys);

/* Whether a <go> is taking it to another level. */
bool run_is_leaving(const Run *run);

/* A rule may refuse the hero, so touching a door or a pickup is not enough. */
bool run_reaches(const Run *run, const Goal *goal);

bool run_is_in_air(const Run *run);

/* False once the hero has walked or fallen far off the level, where there is no end of places. */
bool run_is_in_level(const Run *run);

Moment *run_take_moment(const Run *run);
