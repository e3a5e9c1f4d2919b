/* What a level may ask for. Each limit is far above real use, and a file past one is refused
 * before the memory is taken. diorama(1) lists them. */
#pragma once

/* Fuzzing builds lower the limits on amounts, so that fuzzers can reach them. An input that is
 * still slow or large there has found a way round a limit. */
#ifdef FUZZING
#define AMOUNT(most) ((most) / 128)
#else
#define AMOUNT(most) (most)
#endif

enum {
    LIMIT_FILE_BYTES = 512 << 20,
    LIMIT_IMAGE_SIDE = 32767,
    LIMIT_IMAGE_PIXELS = AMOUNT(1 << 27),
    LIMIT_LEVEL_BYTES = AMOUNT(512 << 20), /* with each part counted as often as it is used */
    LIMIT_LEVEL_PIXELS = AMOUNT(1 << 29),
    LIMIT_NESTING = 200,
    LIMIT_ELEMENTS = 1 << 23,
    LIMIT_ATTRIBUTES = 1000,
    LIMIT_NODES = AMOUNT(1 << 20),
    LIMIT_NODES_IN_PLAY = AMOUNT(200000), /* beyond those in the file */
    LIMIT_INCLUDE_DEPTH = 16,
    LIMIT_VARIABLES = 4096, /* of one node, or of the scene */
    LIMIT_SELECTORS = 1000,
    LIMIT_RULE_ROUNDS = 100,
    LIMIT_TICK_STEPS = AMOUNT(1 << 28), /* see sim/tick_budget.h */
    LIMIT_FORMULA_PARTS = 200,
    LIMIT_REGEXP_STEPS = 100000,
    LIMIT_SPRITE_FRAMES = 1 << 16,
    LIMIT_TEXT_BYTES = 1 << 16,
    LIMIT_LEVEL_TEXT_BYTES = AMOUNT(1 << 22),
    LIMIT_TEXT_SIZE = 4096,
    LIMIT_LAYER_CELLS = AMOUNT(1 << 26),
    LIMIT_LEVEL_CELLS = AMOUNT(1 << 28),
    LIMIT_TILE_STACK = 1000,
    LIMIT_COORDINATE = 100000000,
    LIMIT_VIEW_SIDE = 16384,
    LIMIT_PICTURE_SIDE = 1 << 17,
    LIMIT_FILM_PIXELS = 1 << 26,
    LIMIT_LOOP_MS = 30000, /* of a film whose length is not given */
    LIMIT_VIEW_QUADS = AMOUNT(1 << 23),
    LIMIT_VIEW_CELLS = AMOUNT(1 << 28),
    LIMIT_VIEW_PIXELS = AMOUNT(1 << 29), /* of text, shapes and art to be shrunk */
    LIMIT_OVERDRAW = AMOUNT(1024),       /* how often a view's pixels may be painted, on average */
    LIMIT_MESSAGE_VALUES = AMOUNT(1 << 21),
    LIMIT_STATE_ITEMS = AMOUNT(100000),
    LIMIT_REACH_STATES = AMOUNT(4000000), /* of one search */
    LIMIT_REACH_NODES = AMOUNT(1000000),  /* in all the moments that the search of a scene keeps */
    LIMIT_REACH_ARRIVALS = AMOUNT(1000),  /* each of which holds a loaded level */
    LIMIT_FAULTS = 1000,
};

#undef AMOUNT
