/* Views of scenes into PNG files. A picture is cut into strips, each of which one worker puts
 * together, paints and compresses while it is in that core's cache. The bytes do not depend on how
 * many workers there are. */
#pragma once

#include "base/output.h"
#include "base/workers.h"
#include "frame/view.h"

typedef struct Darkroom Darkroom;

/* Borrows the workers, any of which may then write a picture. `should_stop` is asked between
 * strips, unless it is NULL. */
Darkroom *darkroom_create(Workers *workers, bool (*should_stop)(void));
void darkroom_free(Darkroom *darkroom);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Darkroom, darkroom_free)

/* Returns the whole file, for the caller to commit. */
Output *snapshot_develop(Darkroom *darkroom, const Scene *scene, const View *view, const char *path,
                         GError **error);

/* One picture by itself, on every core. */
bool snapshot_write(const Scene *scene, const View *view, const char *path, GError **error);

/* Into memory, on this thread. The canvas has the view's size. */
bool snapshot_paint(const Scene *scene, const View *view, Canvas canvas, GError **error);

/* A map as Tiled draws one that is named as an image: on its background, and with its shapes. */
Image *snapshot_of_map(const Scene *scene, GError **error);
