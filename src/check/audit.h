/* Warnings about what looks wrong in a level but changes nothing that is shown. Only `check` looks
 * for them, so that they cost play and render no time. */
#pragma once

#include "load/loader.h"

/* Goes through every file of a load that was made with `is_checking`, and adds to its faults. */
void audit_load(Load *load, AssetCache *assets);

/* The rest is shared by the files of the audit. */
typedef struct {
    AssetCache *assets;
    Faults *faults;
    const GPtrArray *documents;
} Audit;

/* Ids, references and typed properties in a map, a tileset or a template. */
void audit_tiled(const Audit *audit, const Element *root);

/* References between entities, and files that fields name, in a project and its levels' files. */
void audit_ldtk(const Audit *audit, const Element *project);

/* A file that only the user's game would read. `owner` is, say, `the property "music"`, and the
 * path is relative to the file `base`. */
void audit_named_file(const Audit *audit, const char *owner, const Attribute *path,
                      const char *base);
