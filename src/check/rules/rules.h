/* A team's own rules: the <rule> elements of diorama.xml. */
#pragma once

#include "project/survey.h"

/* A level that must be reached through doors from another. Every text is interned. */
typedef struct {
    Place place;
    const char *file, *level; /* the second is NULL unless the file holds several */
    const char *first_file, *first_level;
    const char *rule, *message;
    Severity severity;
    Place place_of_first; /* in the rule */
} Connection;

/* For LoadOptions.prepare. Adds a fault for each thing in the level that breaks a rule. The context
 * is NULL, or a GArray that gets the level's Connections, which need other levels to be tested. */
void rules_check(Loader *loader, void *connections);

/* In connections.c. The links of a project's levels, which reads those that it is not told of. */
typedef struct DoorGraph DoorGraph;

/* It borrows both. */
DoorGraph *door_graph_create(Surveys *surveys, AssetCache *assets);
void door_graph_free(DoorGraph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DoorGraph, door_graph_free)

void door_graph_add(DoorGraph *graph, const char *file, GArray *links);
void door_graph_check(DoorGraph *graph, const GArray *connections, Faults *faults);
