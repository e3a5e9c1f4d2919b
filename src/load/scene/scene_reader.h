/* Scene XML into a scene. */
#pragma once

#include "load/loader.h"

/* False if the scene has no size, so that nothing can be shown. */
bool scene_read(Loader *loader, const Element *root);
