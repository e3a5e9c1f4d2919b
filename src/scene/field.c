#include "scene/field.h"

#define FIELD(name, type, member)                                                                  \
    {                                                                                              \
        name, type, offsetof(Fields, member), sizeof DEFAULT_FIELDS.member                         \
    }

const Fields DEFAULT_FIELDS = {
    .scale_x = 1,
    .scale_y = 1,
    .pivot_x = 0.5,
    .pivot_y = 0.5,
    .opacity = 1,
    .fill = {255, 255, 255, 255},
    .visible = true,
};

const Field FIELDS[] = {
    FIELD("x", FIELD_NUMBER, x),
    FIELD("y", FIELD_NUMBER, y),
    FIELD("width", FIELD_NUMBER, width),
    FIELD("height", FIELD_NUMBER, height),
    FIELD("visible", FIELD_FLAG, visible),
    FIELD("scale-x", FIELD_NUMBER, scale_x),
    FIELD("scale-y", FIELD_NUMBER, scale_y),
    FIELD("rotation", FIELD_NUMBER, rotation),
    FIELD("pivot-x", FIELD_NUMBER, pivot_x),
    FIELD("pivot-y", FIELD_NUMBER, pivot_y),
    FIELD("flip-x", FIELD_FLAG, flip_x),
    FIELD("flip-y", FIELD_FLAG, flip_y),
    FIELD("opacity", FIELD_NUMBER, opacity),
    FIELD("z", FIELD_NUMBER, z),
    FIELD("vx", FIELD_NUMBER, vx),
    FIELD("vy", FIELD_NUMBER, vy),
    FIELD("fill", FIELD_COLOUR, fill),
    {0},
};
