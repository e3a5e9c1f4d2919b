/* Turns a file into items, with one spelling for each meaning. Only what is known to be mere
 * spelling is dropped, so an unknown attribute still counts. Tilesets, templates and included
 * levels are described where they are used; other files count by their checksum. */
#pragma once

#include "asset/cache.h"
#include "compare/describe/shared_files.h"
#include "document/document.h"

/* The tilesets, templates and levels that a file names. Git supplies an old file without the files
 * that it named then. So if a reference differs between two versions and one side's file cannot be
 * read, the other side's file is read as a stand-in. */
typedef struct References References;

References *references_create(void);
void references_free(References *references);

/* `relative` is its path from the outermost file; `noun` lists the root elements it may have. */
void references_note(References *references, const Attribute *reference, const char *noun,
                     const char *relative, bool is_lost);

/* The stand-in for a reference, or else the reference itself. */
const Attribute *references_resolve(const References *references, const Attribute *reference);

/* Chooses the stand-ins. Each list then borrows from the other. */
void references_match(References *before, References *after);
bool references_have_stand_ins(const References *references);

/* Adds an item for each matched reference, so that its change of path is reported once. */
void references_add_matched(const References *references, Item *root);

/* NULL, with errors in `faults`, if any of the file is invalid. If a file that it names cannot be
 * read, that is a fault too, but the description goes on with just the path. Named files are noted
 * in `references`, which may supply stand-ins for them. */
Item *describe_file(AssetCache *assets, const char *path, References *references,
                    SharedFiles *shared, Faults *faults);

/* The values that Tiled leaves out of such an element, as in "x=0 visible=true"; or NULL. */
const char *describe_tiled_defaults(const char *element);

/* XML's 1 and 0 as "true" and "false", which is how those values spell a flag. Other text stays. */
const char *describe_tiled_flag(const char *text);
