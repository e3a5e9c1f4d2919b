/* A list of changes on stdout, for a person or for a program, and the faults met on stderr. */
#pragma once

#include "compare/changes.h"

/* The first is for a file by itself. The second is for one of several, and adds a heading. In both,
 * `changes` is NULL if a version is broken. */
void report_alone(const GArray *changes, const Version *before, const Version *after, bool is_json);
void report_file(const GArray *changes, const Version *before, const Version *after, bool is_json);

void report_unmerged(const char *path, bool is_json);
