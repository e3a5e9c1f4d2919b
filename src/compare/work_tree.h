/* Git's copies of a file, read against a work tree in which the files that they name may have moved
 * or gone. */
#pragma once

#include "compare/version.h"

void work_tree_read(Version *before, Version *after);
