/* Gathers all that decides a layer's auto-layer tiles from one version of a project. */
#pragma once

#include "compare/merge/ldtk/rule_engine.h"
#include "compare/merge/merger.h"

typedef struct {
    RuleSet set;
    bool can_run; /* false in a level file, and if something is missing or out of range */
    const Match *source, *killer; /* the definitions of the layers that it looks at, or NULL */
    int reach;                    /* how many cells away a value can matter */
    uint64_t digest; /* versions that agree on it make the same tiles from the same values */
} LayerRules;

/* `layer` belongs to that version; SIDE_RESULT is the merged tree. The pool keeps the parts. */
LayerRules layer_rules_read(Merger *merger, const Piece *layer, Side side);
