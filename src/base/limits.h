/* What a level may ask for. Each limit is far above real use, and a file past one is refused
 * before the memory is taken. diorama(1) lists them. */
#pragma once

enum {
    LIMIT_FILE_BYTES = 512 << 20,
    LIMIT_IMAGE_SIDE = 32767,
    LIMIT_IMAGE_PIXELS = 1 << 27,
    LIMIT_NESTING = 200,
    LIMIT_ELEMENTS = 1 << 23,
    LIMIT_NODES = 1 << 20,
    LIMIT_NODES_IN_PLAY = 200000, /* beyond those in the file */
    LIMIT_INCLUDE_DEPTH = 16,
    LIMIT_RULE_ROUNDS = 100,
    LIMIT_FORMULA_PARTS = 200,
    LIMIT_SPRITE_FRAMES = 1 << 16,
    LIMIT_TEXT_BYTES = 1 << 16,
    LIMIT_TEXT_SIZE = 4096,
    LIMIT_LAYER_CELLS = 1 << 26,
    LIMIT_LEVEL_CELLS = 1 << 28,
    LIMIT_TILE_STACK = 1000,
    LIMIT_COORDINATE = 100000000,
    LIMIT_VIEW_SIDE = 16384,
    LIMIT_PICTURE_SIDE = 1 << 17,
    LIMIT_FAULTS = 1000,
};
