/* The levels of a project, and which of them a text names. Games leave out folders and endings, or
 * name the file that they export, so a level is known by the stem of its name. Some games use one
 * of the map's own properties instead: `named_by` is that property's name, or else NULL. All paths
 * are interned. Any thread may ask. */
#pragma once

#include "asset/cache.h"

typedef struct Catalogue Catalogue;

/* The folder of the project that a level or a folder belongs to: that of its diorama.xml, or else
 * its own, or one above that is plainly a folder of levels. It looks no further up than the root.
 * The caller frees it. */
char *catalogue_folder_of(const char *path, Root root, bool *has_settings);

/* Lists the Tiled maps and LDtk projects below the folder that the cache's root allows. Unless
 * `is_whole`, it looks at only a few thousand files in subfolders, as the folder may be anything.
 */
Catalogue *catalogue_create(const char *folder, bool is_whole, const AssetCache *assets);
void catalogue_free(Catalogue *catalogue);

const char *catalogue_folder(const Catalogue *catalogue);
const GPtrArray *catalogue_levels(const Catalogue *catalogue);

/* The level that a text in the file `from` names, or NULL. A number may be the end of a name. */
const char *catalogue_find(const Catalogue *catalogue, const char *from, const char *text,
                           const char *named_by);

/* Whether some level has the stem of this file name, in whichever folder. */
bool catalogue_has_stem(const Catalogue *catalogue, const char *name);

/* The ending of a level's file with which the text ends, or NULL. Other programs use .json and .xml
 * too, so those count only if some level of the project has them. */
const char *catalogue_ending_of(const Catalogue *catalogue, const char *text);

/* "; did you mean "cave"?", or "". The caller frees it. */
char *catalogue_hint(const Catalogue *catalogue, const char *text, const char *named_by);
