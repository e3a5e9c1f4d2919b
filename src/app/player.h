/* A session joined to all that surrounds it. The player feeds it loads, ticks and a replay's steps,
 * and passes its events on to the log, the presenter, the file of kept variables and any driver.
 * Nothing here waits: while the session wants a level that cannot be read yet, play stands still.
 */
#pragma once

#include "app/filming.h"
#include "app/folder/browser.h"
#include "app/keeper.h"
#include "app/live_level.h"
#include "app/presenter.h"
#include "app/reach_watch.h"

typedef struct {
    const PlayOptions *options;
    EventLog *log;
    Session *session;
    LiveLevel *level;
    Presenter presenter;
    Browser browser;
    Keeper keeper;
    Filming filming;
    ReachWatch reach;
    Replay *replay; /* this and the driver may be NULL */
    Driver *driver;
    Load *replaced; /* freed after the next frame, so as not to delay it; or NULL */

    Tick last_tick;
    bool is_paused, is_over;

    Walk walk;               /* used by every load */
    WalkMode last_walk_mode; /* before it was turned off */
    bool is_changing_walk;   /* log the next load as a change of walk */
    char *announced_walk;
    Cause wanted_for;
    bool lacks_kept; /* a game has been opened, and its kept variables are still to be read */
} Player;

/* Call after anything that changes the session. It loads a wanted level at once if it can. */
void player_take_events(Player *player);

/* Swaps in a load, if one is due and no save overlapped it. Call player_take_events afterwards. */
void player_poll_level(Player *player, int64_t now);

/* Plays up to that many ticks, and the replay's steps that fall within them. */
void player_advance(Player *player, Tick ticks);

/* How many ticks may pass before play needs attention. */
Tick player_idle_ticks(const Player *player);

/* The walls and the walker are made by the loader, so this loads the level again. `point` is where
 * it is to start, or NULL. */
void player_set_walk(Player *player, WalkMode mode, const Vec *point);

void player_draw(Player *player);
