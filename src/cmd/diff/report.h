/* A list of changes on stdout, for a person or for a program. */
#pragma once

#include "cmd/diff/version.h"

void report_heading(const Version *before, const Version *after);
void report_text(const GArray *changes);
void report_json(const GArray *changes, const Version *before, const Version *after);
void report_unmerged(const char *path, bool is_json);
