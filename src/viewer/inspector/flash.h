/* Lights up what a save changed, then fades. What is large enough is outlined, so that the change
 * itself stays visible. The first frame of the new scene is not held up for it. It goes by
 * the wall clock, so it works while play is paused, and once it is over it costs nothing. */
#pragma once

#include "viewer/inspector/context.h"
#include "viewer/inspector/edits.h"

enum { FLASH_US = 700000 };

/* All zero is no flash. */
typedef struct {
    Edits *edits;
    double strength;
    bool has_waited; /* for that first frame */
    int64_t ends;    /* 0 until it shows */
} Flash;

/* Takes ownership of the edits. NULL ends a flash. */
void flash_start(Flash *flash, Edits *edits);

/* True if it needs a new frame. Call it again soon until `edits` is NULL. */
bool flash_update(Flash *flash, int64_t now);

void flash_draw(const Flash *flash, const InspectorContext *context);
