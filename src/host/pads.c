#include "host/pads.h"

#include <SDL.h>

/* Apart, so that a stick at the threshold does not chatter. */
enum { PRESS_AT = 16000, RELEASE_AT = 12000 };

void pads_start(void)
{
    if (!SDL_WasInit(SDL_INIT_GAMECONTROLLER))
        SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
}

static void push(bool *held, int amount)
{
    *held = amount > (*held ? RELEASE_AT : PRESS_AT);
}

static void take_axis(const SDL_ControllerAxisEvent *event, bool *axes)
{
    if (event->axis < SDL_CONTROLLER_AXIS_TRIGGERLEFT) {
        push(&axes[(ptrdiff_t)2 * event->axis], -event->value);
        push(&axes[2 * event->axis + 1], event->value);
    } else if (event->axis <= SDL_CONTROLLER_AXIS_TRIGGERRIGHT) {
        push(&axes[SDL_CONTROLLER_AXIS_TRIGGERLEFT + event->axis], event->value);
    }
}

void pads_take_event(const SDL_Event *event, bool held[KEY_COUNT])
{
    switch (event->type) {
    case SDL_CONTROLLERDEVICEADDED:
        SDL_GameControllerOpen(event->cdevice.which);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
        for (int key = KEY_PAD_FIRST; key < KEY_COUNT; key++)
            held[key] = false;
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        if (KEY_PAD_FIRST + event->cbutton.button <= KEY_PAD_LAST_BUTTON)
            held[KEY_PAD_FIRST + event->cbutton.button] = event->type == SDL_CONTROLLERBUTTONDOWN;
        break;
    case SDL_CONTROLLERAXISMOTION:
        take_axis(&event->caxis, held + KEY_PAD_AXES);
        break;
    default:
        break;
    }
}
