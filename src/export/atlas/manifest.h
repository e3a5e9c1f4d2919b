/* The list of the pictures that runs of an atlas have written into one folder, by which a later run
 * removes those that are no longer needed. A picture is listed before it is put in place, so a run
 * that is killed leaves none unlisted.
 *
 * A line has a checksum of the picture's path and content, so a file that was changed, or that an
 * edited line names, is never removed. The list is published with the site, so it has only a
 * checksum of the folder that a level came from. */
#pragma once

#include "base/output.h"
#include "export/batch.h"
#include "load/protect.h"

typedef struct Manifest Manifest;

/* It borrows both arguments. Says on stderr if the folder has an atlas but no list. */
Manifest *manifest_open(const RenderSettings *settings, const GArray *tasks, GError **error);
void manifest_free(Manifest *manifest);

/* Lists a closed output that is to be put at `path`. Any thread may call it. */
bool manifest_add(Manifest *manifest, const Task *task, const char *path, const Output *output,
                  GError **error);

/* Keeps the files that the levels have read from being removed. Call it once, after the batch. */
void manifest_spare(Manifest *manifest, Guard *files_read);

/* Once the batch is done, removes the earlier pictures of each level that has been drawn again, or
 * that has left its folder. Says on stderr if those of other levels stay. */
bool manifest_remove_stale(Manifest *manifest, GError **error);
