/* An input, read back from a line such as the event log writes. */
#pragma once

#include <yajl/yajl_tree.h>

#include "base/fault.h"
#include "base/input.h"

/* A member of the line's object. NULL if it is absent or of another type. */
yajl_val line_member(yajl_val line, const char *name, yajl_type type);

/* False if the value is NULL, or is not a finite number. */
bool line_to_number(yajl_val value, double *number);

/* Returns false after adding an error to `faults`, as it does if the action is not an input. */
bool input_line_read(yajl_val line, Place place, Faults *faults, InputEvent *input);

/* The press or release of any key by its name: "Right", "Mouse Left" or "Pad A". */
bool input_of_key(InputKind kind, const char *name, Place place, Faults *faults, InputEvent *input);
