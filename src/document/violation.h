/* Plain words for the violation of a schema that is not ours, and so has no vocabulary. */
#pragma once

#include "document/validator.h"

/* The caller frees it. */
char *violation_in_words(const Violation *violation);
