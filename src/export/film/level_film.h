/* A film of a level's animations, for `diorama render`. Nothing is played: each frame is the
 * picture that --advance-animations gives at its time. The picture is cut into strips, and a strip
 * is painted again only when an animation in it has moved on. */
#pragma once

#include "base/fault.h"
#include "base/output.h"
#include "export/settings.h"
#include "frame/view.h"

/* Returns the whole file, for the caller to commit. It warns if the loop is not seamless. */
Output *level_film_draw(const Scene *scene, const View *view, const RenderSettings *settings,
                        Faults *faults, GError **error);
