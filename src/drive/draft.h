/* Scene XML as a driver spells it in JSON. An object is an element: "kind" is its name, "children"
 * and "text" are what it holds, and any other key is an attribute. So is "text" in a <var> or a
 * <set>. A draft is a few bytes that can be kept, and turned into elements for the scene's own
 * schema and reader as often as needed. */
#pragma once

#include "document/document.h"
#include "drive/message.h"

typedef GString Draft;

/* It starts with a <scene> open. Attributes belong to the innermost open element, and those that
 * are open at the end close there. */
Draft *draft_create(void);
void draft_open(Draft *draft, const char *name);
void draft_attribute(Draft *draft, const char *name, const char *value);
void draft_number(Draft *draft, const char *name, double value);
void draft_time(Draft *draft, const char *name, double milliseconds);
void draft_close(Draft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Draft, g_autoptr_cleanup_gstring_free)

/* Adds the members of a JSON object to the open element, but for the NULL-ended `others`. */
void draft_members(Draft *draft, Message *message, yajl_val object, const char *const *others);

/* Adds the whole element that a JSON object stands for. */
void draft_element(Draft *draft, Message *message, yajl_val object, const char *const *others);

/* All its elements stand at `place`. The schema has not been applied. */
Document *draft_document(const Draft *draft, Place place);
