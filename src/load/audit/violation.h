/* Plain words for the violation of a schema that is not ours, and so has no vocabulary. */
#pragma once

#include "load/validator.h"

/* The arguments are those of a ViolationHandler. The caller frees the result. */
char *violation_in_words(const Element *element, const Attribute *attribute, const xmlError *error);
