/* Warnings about what looks wrong in a level but changes nothing that is shown. Only `check` looks
 * for them, so that they cost play and render no time. */
#pragma once

#include "load/loader.h"
#include "project/survey.h"

/* Goes through every file of a load that was made with `is_checking`, and adds to its faults. */
void audit_load(Load *load, AssetCache *assets, Surveys *surveys);

/* The rest is shared by the files of the audit. */
typedef struct {
    AssetCache *assets;
    Faults *faults;
    const GPtrArray *documents;
    const Scene *scene; /* or NULL */
    Surveys *surveys;
} Audit;

/* Ids, references and typed properties in a map, a tileset or a template. */
void audit_tiled(const Audit *audit, const Element *root);

/* Classes and properties in such a file, against the types of its project and the common names. */
void audit_types(const Audit *audit, const Element *root);

/* Each of a map's tilesets must end before the next one's `firstgid`. */
void audit_tile_ranges(const Audit *audit, const Element *root);

/* The marks of a merge's conflicts, in a map or an LDtk project. */
void audit_conflicts(const Audit *audit, const Element *root);

/* Objects and entities that lie far outside their maps. */
void audit_far_objects(const Audit *audit);

/* References between entities, and files that fields name, in a project and its levels' files. */
void audit_ldtk(const Audit *audit, const Element *project);

/* One of an entity's or a level's fields, against its definition in the project. */
void audit_ldtk_field(const Audit *audit, const Element *project, const Element *definition,
                      const Element *field);

/* What a value of one of Tiled's plain types should be, for a message. NULL if it is valid. */
const char *audit_wanted_instead(const char *type, const char *value);

/* As in `the property "music"`. The caller frees it. */
char *audit_describe_property(const Element *property);

/* A file that only the user's game would read. `owner` is, say, `the property "music"`, and the
 * path is relative to the file `base`. */
void audit_named_file(const Audit *audit, const char *owner, const Attribute *path,
                      const char *base);
