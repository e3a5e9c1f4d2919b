/* Applies render's settings to one scene: which nodes are visible, and through what view. */
#pragma once

#include "export/settings.h"
#include "frame/view.h"

void framing_filter(Scene *scene, const LayerFilter *filter);

/* Whether the filter hides the node or one above it, as opposed to the editor hiding it. */
bool framing_leaves_out(const Node *node, const LayerFilter *filter);

/* With --camera, this also moves the scene's camera. */
View framing_view(Scene *scene, const RenderSettings *settings);

/* Of one part of a scene that has no viewport. It takes no notice of --camera. */
View framing_view_of_box(const Scene *scene, const RenderSettings *settings, Box box);

/* The same view, shrunk if need be to fit that size. */
View framing_shrunk(View view, Size most);
