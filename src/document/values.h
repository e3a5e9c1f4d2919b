/* Typed values from attributes. An absent attribute gives the fallback in silence; a wrong one
 * gives it too, with an error that quotes the value. */
#pragma once

#include "document/document.h"

/* Reports that the attribute's value should be something else: "a number", say. */
void value_reject(Faults *faults, const Attribute *attribute, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Reports an attribute that must be there but is not. */
const Attribute *value_required(Faults *faults, const Element *element, const char *name);

double value_number(Faults *faults, const Element *element, const char *name, double fallback);
int64_t value_integer(Faults *faults, const Element *element, const char *name, int64_t fallback,
                      int64_t least, int64_t most);

/* A number, clamped to between 0 and 1. */
double value_fraction(Faults *faults, const Element *element, const char *name, double fallback);

/* 0, 1, false or true. */
bool value_flag(Faults *faults, const Element *element, const char *name, bool fallback);

/* An index into the NULL-ended `choices`, of which the first is the fallback. */
int value_choice(Faults *faults, const Element *element, const char *name,
                 const char *const *choices);

/* "100ms" or "2s", in milliseconds. */
double value_duration(Faults *faults, const Element *element, const char *name, double fallback);
