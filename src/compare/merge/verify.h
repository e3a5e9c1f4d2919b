/* Reads a merge's result back, and checks that it holds both sides' changes and no others. It
 * shares nothing with combine.h but the digests: each value, cell, parent and order that is not in
 * dispute must be as the side that changed it has it. */
#pragma once

#include "compare/merge/merger.h"

/* The result must be in merger->files, with its meanings assigned. False after adding an error. */
bool verify(Merger *merger);
