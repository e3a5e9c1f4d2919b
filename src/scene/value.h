/* What a formula gives and a variable holds: a number or a text. False is 0, true is 1, and times
 * are in seconds. */
#pragma once

#include <glib.h>
#include <math.h>

#include "scene/property.h"

typedef struct {
    double number;    /* of a text, the number that it spells, or else 0 */
    const char *text; /* NULL for a number */
} Value;

/* Numbers that are nearer than this are equal, so that 0.1 + 0.2 = 0.3. */
#define EPSILON 1e-9

/* Whole numbers up to here are exact. No value is larger. */
#define LARGEST_NUMBER 9e15

/* Both borrow the text. A bool, an int or a float property is a number, and NULL an empty text. */
Value text_value(const char *text);
Value property_value(const Property *property);

/* Any number but 0, and any text but an empty one. */
static inline bool is_true(Value value)
{
    return value.text ? *value.text != '\0' : fabs(value.number) > EPSILON;
}

/* As a formula compares them: a text equals the number that it spells, and an empty one equals 0.
 */
bool values_are_equal(Value a, Value b);

/* Of one type, and exactly alike. */
bool values_are_identical(Value a, Value b);

/* A number gets at most two decimals, and none that are not needed. */
void append_value(GString *text, Value value);
