/* Values out of a parsed line of JSON: a line of an event log, or a driver's command. */
#pragma once

#include <yajl/yajl_tree.h>

#include "base/geometry.h"

/* NULL if the object has no such member, or it is of another type. */
yajl_val json_member(yajl_val object, const char *name, yajl_type type);

/* False if the value is NULL, or is not a finite number. `*number` is then not finite either. */
bool json_to_number(yajl_val value, double *number);

/* From the two members of those names. Unless both are numbers, it gives false and sets nothing. */
bool json_to_point(yajl_val object, const char *x, const char *y, Vec *point);
