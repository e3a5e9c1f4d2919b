#include "host/events.h"

#include <SDL.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "base/system.h"
#include "host/pads.h"
#include "host/signals.h"

struct HostEvents {
    const Window *window;
    Vec pointer;
    char *dropped_path;
    char text[SDL_TEXTINPUTEVENT_TEXT_SIZE];
    bool has_started_text;

    /* Buttons and sticks: how they are, and how they were last reported. */
    bool held[KEY_COUNT], reported[KEY_COUNT];

    /* SDL can wait only for its own events, so a thread posts one when a descriptor is readable. */
    GThread *waker;
    int epoll, stop;
};

void host_events_wake(void)
{
    if (!SDL_HasEvent(SDL_USEREVENT))
        SDL_PushEvent(&(SDL_Event){.type = SDL_USEREVENT});
}

static void *wake_on_descriptors(void *data)
{
    const HostEvents *events = data;
    for (;;) {
        struct epoll_event ready;
        if (epoll_wait(events->epoll, &ready, 1, -1) != 1)
            continue;
        if (ready.data.fd == events->stop)
            return NULL;
        host_events_wake();
    }
}

/* SDL reads all waiting keys at once, and makes no text of them while text is off. So text is let
 * through as soon as it meets an input that may begin some typing, or the first letters are lost.
 */
static int expect_text(G_GNUC_UNUSED void *unused, SDL_Event *event)
{
    if (event->type == SDL_MOUSEBUTTONDOWN ||
        (event->type == SDL_KEYDOWN && event->key.keysym.mod & KMOD_CTRL))
        SDL_EventState(SDL_TEXTINPUT, SDL_ENABLE);
    return 0;
}

/* Stopping throws away the text that is waiting, so it is put off while there is any input. */
void host_events_want_text(HostEvents *events, bool is_wanted)
{
    if (is_wanted && !events->has_started_text)
        SDL_StartTextInput();
    else if (!is_wanted && SDL_EventState(SDL_TEXTINPUT, SDL_QUERY) == SDL_ENABLE &&
             !SDL_HasEvents(SDL_KEYDOWN, SDL_MOUSEBUTTONDOWN))
        SDL_StopTextInput();
    events->has_started_text = is_wanted;
}

HostEvents *host_events_create(const Window *window, Alarms alarms)
{
    HostEvents *events = g_new0(HostEvents, 1);
    events->window = window;
    events->epoll = epoll_create1(EPOLL_CLOEXEC);
    events->stop = wakeup_create();
    int sources[] = {alarms.saves, alarms.messages, signals_descriptor(), events->stop};
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++)
        epoll_ctl(events->epoll, EPOLL_CTL_ADD, sources[i],
                  &(struct epoll_event){EPOLLIN | EPOLLET, {.fd = sources[i]}});
    SDL_AddEventWatch(expect_text, NULL);
    events->waker = g_thread_new("waker", wake_on_descriptors, events);
    return events;
}

void host_events_free(HostEvents *events)
{
    SDL_DelEventWatch(expect_text, NULL);
    wakeup_set(events->stop);
    g_thread_join(events->waker);
    close(events->stop);
    close(events->epoll);
    SDL_free(events->dropped_path);
    g_free(events);
}

static Vec move_pointer(HostEvents *events, int x, int y)
{
    double scale = window_pointer_scale(events->window);
    events->pointer = (Vec){floor(x * scale), floor(y * scale)};
    return events->pointer;
}

static bool translate(HostEvents *events, const SDL_Event *from, HostEvent *event)
{
    *event = (HostEvent){.kind = HOST_INPUT};
    InputEvent *input = &event->input;
    switch (from->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        event->kind = from->key.repeat ? HOST_KEY_REPEAT : HOST_INPUT;
        input->kind = from->type == SDL_KEYDOWN ? INPUT_PRESS : INPUT_RELEASE;
        input->key = (Key)from->key.keysym.scancode;
        input->symbol = from->key.keysym.sym;
        event->with_control = from->key.keysym.mod & KMOD_CTRL;
        return true;
    case SDL_TEXTINPUT:
        g_strlcpy(events->text, from->text.text, sizeof events->text);
        *event = (HostEvent){HOST_TEXT, .text = events->text};
        return true;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        move_pointer(events, from->button.x, from->button.y);
        if (from->button.button <= SDL_BUTTON_X2)
            events->held[KEY_MOUSE_LEFT + from->button.button - SDL_BUTTON_LEFT] =
                from->type == SDL_MOUSEBUTTONDOWN;
        return false;
    case SDL_MOUSEMOTION:
        input->kind = INPUT_MOTION;
        input->pointer = move_pointer(events, from->motion.x, from->motion.y);
        return true;
    case SDL_MOUSEWHEEL:
        input->kind = INPUT_WHEEL;
        input->wheel = (Vec){from->wheel.x, from->wheel.y};
        input->pointer = events->pointer;
        return from->wheel.x != 0 || from->wheel.y != 0;
    case SDL_QUIT:
        input->kind = INPUT_QUIT;
        return true;
    case SDL_DROPFILE:
        SDL_free(events->dropped_path);
        events->dropped_path = from->drop.file;
        *event = (HostEvent){HOST_FILE_DROPPED, .path = from->drop.file};
        return true;
    case SDL_DROPTEXT:
        SDL_free(from->drop.file);
        return false;
    case SDL_WINDOWEVENT:
        /* SDL lets go of the keyboard's keys itself. */
        if (from->window.event == SDL_WINDOWEVENT_FOCUS_LOST)
            memset(events->held, 0, sizeof events->held);
        event->kind = HOST_REDRAW;
        return from->window.event == SDL_WINDOWEVENT_EXPOSED ||
               from->window.event == SDL_WINDOWEVENT_SIZE_CHANGED ||
               from->window.event == SDL_WINDOWEVENT_RESTORED;
    default:
        pads_take_event(from, events->held);
        return false;
    }
}

static bool report_button(HostEvents *events, HostEvent *event)
{
    for (int key = KEY_MOUSE_LEFT; key < KEY_COUNT; key++) {
        if (events->held[key] == events->reported[key])
            continue;
        events->reported[key] = events->held[key];
        *event = (HostEvent){HOST_INPUT,
                             {events->held[key] ? INPUT_PRESS : INPUT_RELEASE, (Key)key,
                              .pointer = events->pointer}};
        return true;
    }
    return false;
}

bool host_events_next(HostEvents *events, HostEvent *event)
{
    for (SDL_Event from; !report_button(events, event);) {
        if (!SDL_PollEvent(&from))
            return false;
        if (translate(events, &from, event))
            break;
    }
    return true;
}

void host_events_wait(int64_t deadline)
{
    int64_t left = deadline - g_get_monotonic_time();
    if (deadline == TIME_NEVER)
        SDL_WaitEvent(NULL);
    else if (left > 0)
        SDL_WaitEventTimeout(NULL, (int)MIN((left + 999) / 1000, G_MAXINT));
}

Key host_key_with_symbol(int32_t symbol)
{
    return (Key)SDL_GetScancodeFromKey(symbol);
}
