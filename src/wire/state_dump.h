/* The state of play as JSON, for --state and for a driver. */
#pragma once

#include "base/json_writer.h"
#include "scene/scene.h"

/* `level` is the path of the scene's file. The caller frees the result. */
char *state_dump(const Scene *scene, Tick tick, const char *level);

/* As a JSON number or string. */
void dump_value(JsonWriter *json, const char *key, Value value);

/* Each writes members of the object that is open. A node comes with its id, its serial number, and
 * its box as its own fields have it. */
void dump_play(JsonWriter *json, const Scene *scene);
void dump_node(JsonWriter *json, const Node *node);
