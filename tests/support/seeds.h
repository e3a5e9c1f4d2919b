/* The files that tests write are the fuzzers' seeds. If DIORAMA_SEEDS names a folder, each is kept
 * there twice: by itself, and in a bundle after the others that its test has written. */
#pragma once

#include <stddef.h>

/* In a bundle, this and the rest of its line come before each file. */
#define BUNDLE_MARK "\n@@ "

void seeds_keep(const char *path, const void *data, size_t size);

/* A new test begins, in an empty folder. */
void seeds_forget(void);
