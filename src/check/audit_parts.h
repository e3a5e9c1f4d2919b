/* What the parts of the audit share. */
#pragma once

#include "check/audit.h"

typedef struct {
    AssetCache *assets;
    Faults *faults;
    const GPtrArray *documents;
} Audit;

/* Ids, references and typed properties in a map, a tileset or a template. */
void audit_tiled(const Audit *audit, const Element *root);

/* References between entities, and files that fields name, in a project and its levels' files. */
void audit_ldtk(const Audit *audit, const Element *project);

/* A file that a level names only for the game's sake. `owner` is, say, `the property "music"`, and
 * the path starts from the file `base`. */
void audit_named_file(const Audit *audit, const char *owner, const Attribute *path,
                      const char *base);
