#include "host/pads.h"

#include <SDL.h>

/* The thresholds differ, so that a stick held near one does not flicker on and off. */
enum { PRESS_AT = 16000, RELEASE_AT = 12000 };

void pads_start(void)
{
    if (!SDL_WasInit(SDL_INIT_GAMECONTROLLER))
        SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
}

/* Only the pad that pressed a key may release it. Otherwise an idle pad's jitter would. */
static SDL_JoystickID holders[KEY_COUNT];

static void set_key(bool *held, int key, SDL_JoystickID pad, bool is_down)
{
    if (held[key] && holders[key] != pad)
        return;
    held[key] = is_down;
    holders[key] = pad;
}

static void set_key_from_axis(bool *held, int key, SDL_JoystickID pad, int amount)
{
    set_key(held, key, pad, amount > (held[key] ? RELEASE_AT : PRESS_AT));
}

static void take_axis(const SDL_ControllerAxisEvent *event, bool *held)
{
    if (event->axis < SDL_CONTROLLER_AXIS_TRIGGERLEFT) {
        set_key_from_axis(held, KEY_PAD_AXES + 2 * event->axis, event->which, -event->value);
        set_key_from_axis(held, KEY_PAD_AXES + 2 * event->axis + 1, event->which, event->value);
    } else if (event->axis <= SDL_CONTROLLER_AXIS_TRIGGERRIGHT) {
        set_key_from_axis(held, KEY_PAD_AXES + SDL_CONTROLLER_AXIS_TRIGGERLEFT + event->axis,
                          event->which, event->value);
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
            set_key(held, key, event->cdevice.which, false);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        if (KEY_PAD_FIRST + event->cbutton.button <= KEY_PAD_LAST_BUTTON)
            set_key(held, KEY_PAD_FIRST + event->cbutton.button, event->cbutton.which,
                    event->type == SDL_CONTROLLERBUTTONDOWN);
        break;
    case SDL_CONTROLLERAXISMOTION:
        take_axis(&event->caxis, held);
        break;
    default:
        break;
    }
}
