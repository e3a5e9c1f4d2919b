/* A value worked out from the state of play, as a spreadsheet's cell is: "hp - 1". It changes
 * nothing and cannot loop. */
#pragma once

#include "scene/field.h"
#include "scene/variable.h"

typedef enum {
    FORMULA_NUMBER,
    FORMULA_TEXT,
    FORMULA_JOIN,     /* `pieces` */
    FORMULA_VARIABLE, /* `name`, of the nearest node that declares it */
    FORMULA_MEMBER,   /* the variable `name` of `node`, or else its `query`, or else its property */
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
    FORMULA_IF,
    FORMULA_LENGTH,
    FORMULA_PART,
    FORMULA_CONTAINS,
    FORMULA_PROPERTY, /* of `node`, named by the operand */
    FORMULA_IS,       /* whether `node` answers to `name` */
    FORMULA_MAP,
    FORMULA_LEVEL, /* the one that was picked, or the one that `node` is in */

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

/* More that can be read. Unlike a measure, each gives way to a variable of its name. */
typedef enum {
    QUERY_NAME,
    QUERY_CLASS,
    QUERY_FACING,
    QUERY_MOVING,
    QUERY_CLIMBING,
    QUERY_TYPING,
    QUERY_NONE,
} Query;

/* In the same order, NULL-ended. */
extern const char *const QUERY_NAMES[];

/* QUERY_NONE for any other word. */
Query query_named(const char *name);

static inline bool query_can_be_set(Query query)
{
    return query == QUERY_FACING || query == QUERY_TYPING;
}

typedef struct Formula Formula;

/* Text with formulas in it: words, a value, words, and so on. The last piece has no value. */
typedef struct {
    const char *words;
    const Formula *value;
} TextPiece;

enum { MOST_OPERANDS = 3 };

struct Formula {
    FormulaKind kind;
    Value constant;
    const Formula *operands[MOST_OPERANDS];
    const TextPiece *pieces;
    Name node, name;
    const Field *field;
    Measure measure;
    Query query;
    Binding keys;
};
