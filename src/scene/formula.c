#include "scene/formula.h"

const char *const MEASURE_NAMES[] = {"left",       "top",        "right",   "bottom",
                                     "center-x",   "center-y",   "heading", "grounded",
                                     "population", "generation", NULL};
