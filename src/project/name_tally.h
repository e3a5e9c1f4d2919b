/* How often levels use each class, and each property on things of one class. It tells a common name
 * from a rare one. All names are interned. */
#pragma once

#include "scene/scene.h"

typedef struct NameTally NameTally;

/* Where a name is used: as a class, or as a property of things of `class_name`, which may be NULL.
 */
typedef struct {
    bool is_property;
    Name class_name;
} NameScope;

NameTally *name_tally_create(void);
void name_tally_free(NameTally *tally);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NameTally, name_tally_free)

/* Of a GPtrArray of Scene. What a shared tileset or template says is counted once. */
NameTally *name_tally_of_levels(const GPtrArray *scenes);

void name_tally_add(NameTally *tally, NameScope scope, Name name);
int name_tally_count(const NameTally *tally, NameScope scope, Name name);

/* A GPtrArray of the scope's names in the order of their first use, or NULL if it has none. */
const GPtrArray *name_tally_names(const NameTally *tally, NameScope scope);
