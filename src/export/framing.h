/* What the settings make of one scene: which of its nodes show, and through what view. */
#pragma once

#include "export/settings.h"
#include "frame/view.h"

void framing_filter(Scene *scene, const LayerFilter *filter);

/* With a camera, this moves the scene's own. */
View framing_view(Scene *scene, const RenderSettings *settings);

/* The same view, shrunk if need be to fit that size. */
View framing_shrunk(View view, Size most);
