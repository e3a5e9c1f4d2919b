/* What the files of this folder share: one rule, and its test of one map. */
#pragma once

#include "check/rules/rules.h"
#include "sim/evaluate.h"

typedef enum { EACH_OBJECT, EACH_LAYER, EACH_MAP, EACH_TILE, EACH_CELL } Each;

/* A <rule>, as it has been read. What it lacks is NULL. */
typedef struct {
    const Element *element;
    Each each;
    const Name *of, *be;
    const Formula *condition, *must, *value, *message;
    bool has_count, is_unique;
    guint least, most;
    Severity severity;
} TeamRule;

/* The variables that its formulas can read, in the order of the scope's. */
typedef enum {
    FACT_COLUMN,
    FACT_ROW,
    FACT_COLUMNS,
    FACT_ROWS,
    FACT_TILE_WIDTH,
    FACT_TILE_HEIGHT,
    FACT_EDGE,
    FACT_INSIDE,
    FACT_ON_GRID,
    FACT_COUNT
} Fact;

typedef struct {
    const TeamRule *rule;
    Loader *loader;
    Node *map;
    Context context;    /* its owner holds the facts, and its self is what is being tested */
    GHashTable *values; /* those seen so far, if they must be unique */
    guint count;        /* of the things that the rule is about */
} Trial;

/* Not the hidden layer of walls that <floor> adds, which the designer never made. */
static inline bool is_own_tile_layer(const Node *node)
{
    return node->kind == NODE_TILE_LAYER && !names_contain(node->tags, NAME_WALK_WALL);
}

/* In trial.c. Sets the facts about a cell. */
void trial_set_cell(const Trial *trial, int column, int row);

/* Whether the rule's "if" holds for the context's self. */
bool trial_applies(const Trial *trial);

/* Whether the rule has a test that needs a formula to be worked out. */
bool rule_has_formulas(const TeamRule *rule);

/* What is wrong with the context's self, such as `is not one of ...`; or NULL. `lacks_name` says
 * that it fails the rule's "be". The caller frees it. */
char *trial_judge(Trial *trial, bool lacks_name);

/* An LDtk designer never sees the lines of the file. So for LDtk this adds the level to the words,
 * and the cell of the object unless that is NULL. The caller frees it. */
char *trial_locate(const Trial *trial, const char *words, const Node *object);

/* `subject` is the thing in words, and `cause` what is wrong, unless the rule has its own message.
 * `lacks_name` says that the context's self fails the rule's "be". The message then ends with what
 * it is instead. */
void trial_report(const Trial *trial, Place place, Breach breach, const char *subject,
                  const char *cause, bool lacks_name);

/* In cells.c, for EACH_TILE and EACH_CELL. */
void trial_of_cells(Trial *trial);

/* In trial.c. The object's bounds, measured from its map's corner. */
Box trial_box_in_map(const Trial *trial, const Node *object);
