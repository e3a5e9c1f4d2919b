/* A number worked out from the state of play, as a spreadsheet's cell is: "hp - 1". It changes
 * nothing and cannot loop. False is 0, true is 1, and times are in seconds. */
#pragma once

#include <glib.h>

#include "scene/field.h"
#include "scene/name.h"

typedef enum {
    FORMULA_NUMBER,
    FORMULA_VARIABLE, /* `name`, of `node` or else of the nearest node that declares it */
    FORMULA_FIELD,    /* `field` of `node` */
    FORMULA_MEASURE,  /* `measure` of `node` */

    /* These work on `operands`. */
    FORMULA_ADD,
    FORMULA_SUBTRACT,
    FORMULA_MULTIPLY,
    FORMULA_DIVIDE,
    FORMULA_REMAINDER,
    FORMULA_EQUAL,
    FORMULA_UNEQUAL,
    FORMULA_BELOW,
    FORMULA_ABOVE,
    FORMULA_AT_MOST,
    FORMULA_AT_LEAST,
    FORMULA_AND,
    FORMULA_OR,
    FORMULA_NOT,
    FORMULA_MIN,
    FORMULA_MAX,
    FORMULA_ABS,
    FORMULA_FLOOR,
    FORMULA_ROUND,
    FORMULA_SQRT,
    FORMULA_SINE,
    FORMULA_COSINE,
    FORMULA_RANDOM,

    FORMULA_COUNT,    /* of `node` */
    FORMULA_DISTANCE, /* from `node` to `name` */
    FORMULA_TOUCHING, /* how many of `node` overlap `name`, if moved by `operands` */
    FORMULA_HELD,     /* `keys` */
} FormulaKind;

/* What can be read of a node but not set. */
typedef enum {
    MEASURE_LEFT,
    MEASURE_TOP,
    MEASURE_RIGHT,
    MEASURE_BOTTOM,
    MEASURE_CENTRE_X,
    MEASURE_CENTRE_Y,
    MEASURE_HEADING,
    MEASURE_GROUNDED,
    MEASURE_POPULATION,
    MEASURE_GENERATION,
} Measure;

/* In the same order, NULL-ended. */
extern const char *const MEASURE_NAMES[];

typedef struct Formula Formula;

struct Formula {
    FormulaKind kind;
    double number;
    const Formula *operands[2];
    Name node, name;
    const Field *field;
    Measure measure;
    Binding keys;
};

/* Text with formulas in it: words, a value, words, and so on. The last piece has no value. */
typedef struct {
    const char *words;
    const Formula *value;
} TextPiece;

typedef struct {
    Name name;
    double value;
    bool is_kept; /* between runs */
} Variable;

/* For a GArray of Variable. The first gives NULL if there is none; the second adds or replaces. */
Variable *variables_find(const GArray *variables, Name name);
void variables_put(GArray *variables, Variable variable);
