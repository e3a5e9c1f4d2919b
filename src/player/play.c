#include "base/limits.h"
#include "host/pads.h"
#include "player/drive/driver.h"
#include "sim/direction.h"
#include "wire/kept.h"

enum { KEPT_DELAY_US = G_USEC_PER_SEC };

void run_play_sounds(Run *run)
{
    GArray *sounds = sim_sounds(run->sim);
    if (!run->audio && run->window && live_level_scene(run->level)->has_sound)
        run->audio = audio_create();
    for (guint i = 0; run->audio && i <= sounds->len; i++) {
        g_autoptr(GError) error = NULL;
        const Playback *playback =
            i < sounds->len ? &g_array_index(sounds, Playback, i) : sim_music(run->sim);
        if (i < sounds->len)
            audio_play(run->audio, playback->sound, playback->volume, &error);
        else
            audio_set_music(run->audio, playback ? playback->sound : NULL,
                            playback ? playback->volume : 0, &error);
        if (error)
            run_say(run, error->message);
    }
    if (run->audio) /* a save or a step may have begun other music */
        audio_pause(run->audio, run->is_paused);
    g_array_set_size(sounds, 0);
}

/* Passes on what play has done to the rest of the player. */
static void take_effects(Run *run)
{
    const Scene *scene = live_level_scene(run->level);
    run_play_sounds(run);
    if (run->driver)
        driver_note_reports(run->driver, sim_reports(run->sim));
    g_array_set_size(sim_reports(run->sim), 0);
    jump_trail_follow(&run->trail, scene);
    if (kept_collect(run->kept, run->unsaved, scene))
        run->kept_due = MIN(run->kept_due, g_get_monotonic_time() + KEPT_DELAY_US);
    if (!run->has_reported_halt && faults_count(sim_faults(run->sim)) > 0) {
        run_say_faults(run, sim_faults(run->sim));
        run->has_reported_halt = run->viewer->needs_drawing = true;
    }
    run->viewer->needs_drawing |=
        sim_take_change(run->sim) || scene->play.age >= screen_stage(run->screen)->next_change;
}

static void resume(Run *run, const GArray *carried, bool is_reload)
{
    Scene *scene = live_level_scene(run->level);
    scene_set_variables(scene, run->kept);
    scene_set_variables(scene, carried);
    for (int key = KEY_PAD_FIRST; run->window && key < KEY_COUNT; key++)
        if (scene->uses_key[key])
            pads_start();
    sim_free(run->sim);
    run->sim = sim_create(scene, &run->controls);
    run->has_reported_halt = false;
    run->viewer->needs_drawing = true;
    take_effects(run);
    if (!run->driver)
        return;
    driver_note_resume(run->driver, is_reload);
    sim_settle(run->sim); /* now, so that leaving again for its sake counts as leaving at once */
    take_effects(run);
}

static void depart(Run *run, const Action *departure)
{
    Scene *scene = live_level_scene(run->level);
    g_autoptr(GArray) carried = scene_carry_variables(scene, departure->leave.carry);
    if (departure->kind == ACTION_RESTART) {
        if (run->driver) /* not `restart`, which a replay would carry out a second time */
            event_log_tell(run->log, run->tick, event_log_begin(run->tick, "restarted"));
        scene_start(scene);
        resume(run, carried, false);
        return;
    }
    Random random = scene->play.random;
    if (run->news != LEVEL_UNCHANGED)
        run_draw(run); /* so that the scene being left is in the log */
    if (run_open_level(run, departure->leave.path) != LEVEL_LOADED)
        return;
    run->news = LEVEL_UNCHANGED;
    event_log_level(run->log, run->tick, "entered", live_level_path(run->level),
                    live_level_hash(run->level));
    if (run->replay && !replay_enter(run->replay, live_level_hash(run->level))) {
        g_autofree char *line = g_strdup_printf(
            "%s: warning: the log was recorded on another version of %s, so play may differ",
            run->options->replay, live_level_path(run->level));
        run_say(run, line);
    }
    live_level_scene(run->level)->play.random = random;
    resume(run, carried, false);
}

/* A scene may leave again as soon as it starts. */
static void follow_departures(Run *run)
{
    const Action *departure = NULL;
    for (int count = 0; run->sim && (departure = sim_departure(run->sim)); count++) {
        if (count < LIMIT_RULE_ROUNDS) {
            depart(run, departure);
        } else {
            sim_refuse_departure(run->sim);
            take_effects(run);
        }
    }
}

void run_start_play(Run *run, LevelNews news)
{
    if (news == LEVEL_LOADED)
        live_level_scene(run->level)->play.random = (Random){run->seed};
    if (news == LEVEL_LOADED || news == LEVEL_RELOADED) {
        resume(run, NULL, news == LEVEL_RELOADED);
        follow_departures(run);
    }
}

void run_settle(Run *run)
{
    if (!run->sim)
        return;
    sim_settle(run->sim);
    take_effects(run);
    follow_departures(run);
}

void run_restart(Run *run)
{
    if (!run->sim)
        return;
    event_log_restart(run->log, run->tick);
    scene_start(live_level_scene(run->level));
    resume(run, NULL, false);
    follow_departures(run);
}

void run_input(Run *run, const InputEvent *input)
{
    const Scene *scene = live_level_scene(run->level);
    InputEvent logged = *input;
    logged.in_world = scene ? scene_from_view(scene, input->in_scene) : input->in_scene;
    event_log_input(run->log, run->tick, &logged);
    controls_apply(&run->controls, input);
    if (run->driver && input->kind == INPUT_MOTION)
        driver_note_pointer(run->driver, input->pointer);
}

static const ReplayStep *next_step(const Run *run)
{
    return run->replay && run->replayed < run->replay->steps->len
               ? &g_array_index(run->replay->steps, ReplayStep, run->replayed)
               : NULL;
}

bool run_is_replaying(const Run *run)
{
    return next_step(run) != NULL;
}

static void replay_steps_due(Run *run)
{
    for (const ReplayStep *step; (step = next_step(run)) && step->tick <= run->tick;
         run->replayed++) {
        if (step->kind == REPLAY_INPUT)
            run_input(run, &step->input);
        else if (step->kind == REPLAY_RESTART)
            run_restart(run);
        else if (step->kind == REPLAY_WALK)
            run_set_walk(run, step->walk_mode);
        else if (step->kind == REPLAY_BREAK && run->tick < run->options->ticks)
            run->replay_break = step;
    }
}

static Tick ticks_to_next_step(const Run *run)
{
    const ReplayStep *step = next_step(run);
    return MIN(run->last_tick, step ? step->tick : TICK_NEVER) - run->tick;
}

void run_advance(Run *run, Tick ticks)
{
    replay_steps_due(run);
    while (ticks > 0 && run->tick < run->last_tick) {
        bool is_followed = run->driver || (run->window && run->walk.mode != WALK_OFF);
        Tick stretch =
            is_followed && run_idle_ticks(run) == 1 ? 1 : MIN(ticks, ticks_to_next_step(run));
        Tick done = run->sim ? sim_advance(run->sim, stretch) : stretch;
        run->tick += done;
        ticks -= done;
        if (run->sim)
            take_effects(run);
        follow_departures(run);
        replay_steps_due(run);
    }
}

Tick run_idle_ticks(const Run *run)
{
    return run->sim && !sim_is_still(run->sim) ? 1 : ticks_to_next_step(run);
}
