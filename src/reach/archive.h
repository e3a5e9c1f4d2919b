/* The moments from which a search of a scene goes on. It keeps one for each class, such as
 * "standing in this cell" or "in this part of the level, with has-key true". */
#pragma once

#include "reach/reach.h"
#include "sim/snapshot.h"

/* Counted with g_rc_box, since one may stand for several classes. */
typedef struct {
    Snapshot *snapshot;
    size_t weight;    /* of its nodes; see node_weight */
    GByteArray *keys; /* that lead to it, from the start of the game */
    Reach *level;
    struct Visit *visit;
    Vec position; /* the hero's centre */
} Moment;

Moment *moment_create(Moment moment);
void moment_release(Moment *moment);

typedef struct Archive Archive;

Archive *archive_create(void);
void archive_free(Archive *archive);

typedef enum { CLASS_NEW, CLASS_WANTS_MOMENT, CLASS_HAS_MOMENT } ClassState;

/* Notes that the present run has got into a class, after that many ticks of the game. Unless it
 * gives CLASS_HAS_MOMENT, call archive_put next. */
ClassState archive_visit(Archive *archive, uint64_t class, guint ticks);
void archive_put(Archive *archive, uint64_t class, Moment *moment);

/* Begins a new run, and returns a new reference to the moment that it starts from. That is likelier
 * to be one whose class is seldom visited and, if there is a goal, one near it in that level. */
Moment *archive_pick(Archive *archive, Random *random, const Reach *level, const Goal *goal);

/* Of all its moments together. */
size_t archive_weight(const Archive *archive);
