/* Prints the results of `diorama files` on stdout. */
#pragma once

#include "check/unused.h"

/* Each file once, the levels too. */
void file_list_print_text(const FileList *list);
void file_list_print_json(const FileList *list);

/* In make_rules.c. A rule for each level, whose path takes the place of % in `target`. It prints
 * nothing if a Makefile cannot spell one of the names. */
bool file_list_print_make(const FileList *list, const char *target, GError **error);

void unused_print_text(const Unused *unused);
void unused_print_json(const Unused *unused);
