/* Gamepads as keys. All pads count as one, and a stick is four keys. */
#pragma once

#include "base/input.h"

union SDL_Event;

/* Starts looking for pads. It costs a wake-up every few seconds, and more while one is plugged in,
 * so it waits for a scene that can use one. */
void pads_start(void);

/* Updates `held` for an event from a pad, and passes over any other. */
void pads_take_event(const union SDL_Event *event, bool held[KEY_COUNT]);
