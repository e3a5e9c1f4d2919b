/* The few calls outside host/ that only Linux has. A port rewrites system.c. */
#pragma once

#include <stdbool.h>

/* The cores that this process may run on. */
int system_core_count(void);

/* The caller frees both. The namespace tells apart containers on one host, and may be NULL. */
char *system_program_path(void);
char *system_process_namespace(void);

/* Asks for a pipe to hold that many bytes. It does nothing to any other descriptor. */
void system_grow_pipe(int descriptor, int bytes);

/* A descriptor by which one thread wakes another: it is readable once set, until it is cleared. */
int wakeup_create(void);
void wakeup_set(int wakeup);
bool wakeup_clear(int wakeup); /* returns whether it was set */

/* A text that stays the same when the file is moved within its file system, and that no later file
 * has. NULL if the file system does not say when a file was made. The caller frees it. */
char *system_file_identity(const char *path);
