/* The state of play as JSON, for --state. */
#pragma once

#include "scene/scene.h"

/* The caller frees it. */
char *state_dump(const Scene *scene, Tick tick);
