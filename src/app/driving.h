/* The pipe from a driver, and when its messages run. They are carried out in order
 * between ticks, and a step holds back those after it until its ticks have passed. */
#pragma once

#include "app/player.h"

typedef struct {
    Player *player;
    Inbox *inbox;         /* NULL if there is no driver */
    int64_t heard_at;     /* when the last message was done */
    int64_t abandoned_at; /* when both pipes were found closed */
    int64_t step_due;     /* when the next tick of a lockstep in a window may run */
} Driving;

/* Gives the player its driver, and starts to read stdin. */
Driving driving_start(Player *player);

/* Runs the waiting messages. Call it again at the deadline, after the idle ticks, or when the
 * inbox's descriptor is readable. */
void driving_update(Driving *driving, int64_t now);
int64_t driving_deadline(const Driving *driving);
Tick driving_idle_ticks(const Driving *driving);

/* Whether ticks pass as a driver says, and not by the clock. */
bool driver_controls_ticks(const PlayOptions *options);

/* Whether the run has come to its end, with no reply still owed. */
bool driving_is_over(const Driving *driving);
