/* Where a <go> leads: in play, and for those who follow a game's doors without playing it. */
#pragma once

#include "sim/world.h"

/* The texts of a <go>, worked out. Each is NULL if it is absent. */
typedef struct {
    const char *scene, *map, *level;
} TravelTexts;

/* Its scene is NULL if that stays the same. */
Destination travel_destination(const Context *context, const Action *go, TravelTexts texts);

/* Ends this scene's play with a <restart> or a <go>. */
void departure_begin(const Context *context, const Action *action, Place rule);

/* Reports that `level` has no object `at`. `names` are those that it has, for a hint. */
void travel_report_no_arrival(Faults *faults, Place door, const char *level, const char *at,
                              GPtrArray *names);

/* The scene's level or map, or else its file, for a message. */
const char *travel_name_of(const Scene *scene);
