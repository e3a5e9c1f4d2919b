/* The pipe from a driver, and the time that its messages may take. They are carried out in order
 * between ticks, and a step holds back those after it until its ticks have passed. */
#pragma once

#include "app/player.h"

typedef struct {
    Player *player;
    Inbox *inbox; /* NULL if there is no driver */
    int64_t heard_at, abandoned_at;
    int64_t step_due; /* when the next tick of a lockstep in a window may run */
} Driving;

/* Gives the player its driver, and starts to read stdin. */
Driving driving_start(Player *player);

/* Carries out what has come. Call it again at the deadline, after that many ticks, or when the
 * inbox's descriptor is readable. */
void driving_update(Driving *driving, int64_t now);
int64_t driving_deadline(const Driving *driving);
Tick driving_idle_ticks(const Driving *driving);

/* Whether ticks pass as a driver says, and not by the clock. */
bool driving_keeps_time(const PlayOptions *options);

/* Whether the run has come to its end, with no reply still owed. */
bool driving_is_over(const Driving *driving);
