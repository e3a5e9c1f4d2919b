/* The walker gives a level's things a template and tags of its own. No user wrote those, so no
 * message or panel shows them. */
#pragma once

#include "scene/scene.h"

/* The others are in name.h. */
#define WALK_TAKEN "walk-taken"
#define WALK_DOOR "walk-door"
#define WALK_BODILESS "walk-bodiless"

/* False for NULL too. */
bool name_is_shown(Name name);

/* Its class, or else its template; or NULL. */
Name node_shown_class(const Node *node);

/* Its own name, or else the above. */
Name node_shown_name(const Node *node);
