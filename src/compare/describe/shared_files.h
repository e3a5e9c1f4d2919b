/* The files that many levels on one side of a comparison name. Each tileset is described once, and
 * each image has its checksum taken once. Several threads may use it at a time. It must outlast
 * the items that were described with it. */
#pragma once

#include "compare/item.h"

typedef struct SharedFiles SharedFiles;

/* `folder` is the checkout that is compared, or NULL. */
SharedFiles *shared_files_create(const char *folder);
SharedFiles *shared_files_ref(SharedFiles *files);
void shared_files_unref(SharedFiles *files);

/* What identifies a file in a Fact: its real path, less the checkout's. So an image compares equal
 * in two checkouts even if the level that names it has moved. It lasts as long as `files`. */
const char *shared_files_identify(SharedFiles *files, const char *path);

/* NULL until it has been noted. That of a missing file is empty. */
const char *shared_files_checksum(SharedFiles *files, const char *key);
void shared_files_note_checksum(SharedFiles *files, const char *key, const char *checksum);

/* Returns what `make` returned the first time that it was called for this key. Other threads wait
 * until that is done. */
void *shared_files_once(SharedFiles *files, const char *key, void *(*make)(const void *context),
                        const void *context, GDestroyNotify release);
