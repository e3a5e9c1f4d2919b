/* The files that a command's operands stand for. */
#pragma once

#include "base/fault.h"

typedef struct {
    bool takes_parts;
    GPtrArray *paths; /* gets paths for the caller to free */
    Faults *doubts;   /* gets a warning for each file that may or may not be a level */
} LevelSearch;

/* A file stands for itself. A folder stands for the levels below it, in the order of their names,
 * leaving out hidden files and folders, links to folders and LDtk's backups. */
bool find_levels(const char *operand, const LevelSearch *search, GError **error);
