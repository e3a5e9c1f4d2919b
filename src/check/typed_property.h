/* Holds classes and properties to the types of a .tiled-project, whose root is `project`. */
#pragma once

#include "document/document.h"

/* Each warns of what is wrong, and returns false if the project has nothing to say of the name. */
bool typed_audit_class(Faults *faults, const Element *project, const Attribute *name);

/* `list` is the <properties> that holds it, and `class_name` is that of its owner or NULL. */
bool typed_audit_property(Faults *faults, const Element *project, const char *class_name,
                          const Element *list, const Element *property);

/* The child of `holder` whose "name" is that, or NULL. Both may be NULL. */
const Element *typed_find(const Element *holder, const char *name);
