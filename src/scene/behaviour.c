#include "scene/behaviour.h"

const char *const DIRECTION_NAMES[] = {"left", "right", "up", "down", NULL};
