/* A file into items: all that it says, in one spelling. Whatever is not known to be mere spelling
 * is kept, so an attribute that no reader knows still counts. Tilesets, templates and the levels
 * that a file includes are described where they are used; other files count by their checksum. */
#pragma once

#include "asset/cache.h"
#include "compare/describe/references.h"

/* NULL, with errors among the faults, if some of the file cannot be made out. A file that it names
 * and that cannot be read leaves a fault too, but then stands for itself by its path.
 * Each such file is noted in `references`, which may have a stand-in for it. */
Item *describe_file(AssetCache *assets, const char *path, References *references, Faults *faults);
