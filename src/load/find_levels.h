/* The files that a command's operands stand for. */
#pragma once

#include "base/fault.h"
#include "base/root.h"

typedef struct {
    bool takes_parts;
    GPtrArray *paths;       /* gets paths for the caller to free */
    Faults *doubts;         /* gets a warning for each file that may or may not be a level */
    int most_in_subfolders; /* how many names to look at below the folder itself; 0 for all */
    Root root;              /* a diorama.xml outside it is not read */
    bool keeps_to_root;     /* nor is any other file; otherwise the loader is left to refuse it */
} LevelSearch;

/* A file stands for itself. A folder stands for the levels below it, in the order of their names,
 * leaving out hidden files and folders, links to folders, LDtk's backups, and what diorama.xml says
 * to ignore. */
bool find_levels(const char *operand, const LevelSearch *search, GError **error);
