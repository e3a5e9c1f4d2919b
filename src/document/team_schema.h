/* An XSD of the user's own, for a team's conventions. It may include other files of this machine,
 * but none may declare entities, and nothing is fetched. Threads may share it. */
#pragma once

#include "document/document.h"

typedef struct TeamSchema TeamSchema;

/* Call before any other thread uses libxml2. */
TeamSchema *team_schema_read(const char *path, GError **error);
void team_schema_free(TeamSchema *schema);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TeamSchema, team_schema_free)

/* Each violation is an error. A file whose root the schema does not declare is passed over. */
void team_schema_apply(const TeamSchema *schema, const Element *root, Faults *faults);
