/* An input, read back from a line such as the event log writes. */
#pragma once

#include "base/fault.h"
#include "base/input.h"
#include "wire/json_values.h"

/* Returns false after adding an error to `faults`, as it does if the action is not an input. */
bool input_line_read(yajl_val line, Place place, Faults *faults, InputEvent *input);

/* The press or release of any key by its name: "Right", "Mouse Left" or "Pad A". */
bool input_of_key(InputKind kind, const char *name, Place place, Faults *faults, InputEvent *input);
