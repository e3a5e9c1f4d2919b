/* Finds out, before anything is painted, that a picture will have no transparent pixel. It looks
 * only at what is cheap to look at, and only until that covers the view: the background, and the
 * opaque tiles and images of layers. So it may miss that a picture is opaque, but never errs the
 * other way. */
#pragma once

#include "frame/view.h"

/* Begins a new frame on the stage. Its memory grows with the view's area, so give it a strip. */
bool view_is_known_opaque(Stage *stage, const Scene *scene, const View *view);
