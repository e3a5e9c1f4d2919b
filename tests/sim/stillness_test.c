#include "support/game.h"

#include "base/trigonometry.h"
#include "sim/tick_budget.h"
#include "viewer/collision_overlay.h"

#define FLOOR "<rect tags='solid' x='-500' y='200' width='1000' height='10'/>"
#define HERO(inside) "<rect id='a' x='20' y='190' " TEN ">" inside "</rect>" FLOOR

/* Each comes to rest by itself, whatever keys are held. */
static const char *const SCENES[] = {
    HERO("<platformer speed='200' acceleration='900'/><stay/><camera lag='200ms'/>"),
    HERO("<steer speed='170'/><stay/><face by='turning'/><on touch='self' edges='all'>" COUNT
         "</on>"),
    HERO("<walk speed='190' acceleration='700'/><stay/><on touch='solid' cooldown='1s'>" COUNT
         "</on>"),
    HERO("<step/><tween field='opacity' to='0' time='300ms'/>"
         "<on key='Space'><wait time='400ms'/><add var='n' value='random(1, 9)'/></on>"),
    HERO("<move vx='70' ay='500'/><block/><stay/><on key='Up'><set vy='-100'/></on>"),
    HERO("<move ay='900'/><bounce off='solid' keep='0.6'/><on release='Space'><set "
         "vy='-200'/></on>"),
    HERO("<chase target='pointer' speed='300'/><block/><on when='held(Left)'>" COUNT "</on>"),
    HERO("<patrol path='30,0 33,-41' speed='50' repeat='once'/>"
         "<on key='Down'><tween field='rotation' by='90' time='200ms'/></on>"),
    "<group x='0.3' scale='1.7'><ellipse id='a' " TEN
    "><platformer speed='200'/><stay/></ellipse></group>" FLOOR,
    /* Each of these changes something that is not a field. */
    HERO("<on hold='Left' cooldown='700ms'><add var='n' value='1' if='held(Up) and n below "
         "9'/></on>"),
    HERO("<steer speed='60' left='' right='' up=''/><block/>"
         "<on hold='Down' if='self.grounded and not m'><set var='m' value='1'/></on>"
         "<on release='Down'><add var='n' value='m'/><set var='m' value='0'/></on>"),
    HERO("<platformer speed='0' gravity='600 * held(Down) * (1 - n)' jump='Z'/>"),
};

static void describe_node(Node *played, void *text)
{
    for (const Field *field = FIELDS; field->name; field++)
        if (field->type != FIELD_COLOUR)
            g_string_append_printf(text, "%a ", field_get(&played->now, field));
    for (size_t i = 0; i < node_variable_count(played); i++)
        g_string_append_printf(text, "%a ", node_variable(played, i)->value.number);
    for (size_t i = 0; i < node_rule_count(played); i++)
        g_string_append_printf(text, "%ld ", (long)played->state.rule_memory[i].ready_at);
    for (size_t i = 0; i < node_behaviour_count(played); i++)
        g_string_append_printf(text, "%a %d ", played->state.behaviour_memory[i].progress,
                               played->state.behaviour_memory[i].gait.jump.grace);
    g_string_append_printf(text, "%d %a\n", played->state.is_grounded,
                           vec_degrees(played->state.heading));
}

static char *history(const char *scene, uint64_t seed, bool skips)
{
    static const char *const keys[] = {"Left", "Right", "Up", "Down", "Space"};
    Random random = {seed};
    GString *text = g_string_new(NULL);
    play("%s", scene);
    for (int event = 0; event < 60; event++) {
        void (*const inputs[])(const char *) = {press, release, release, tap};
        const char *key = keys[below(&random, 5)];
        inputs[below(&random, 4)](key);
        if (event % 7 == 0)
            point_at(event * 5, event * 37 % 240);
        int count = below(&random, event % 2 ? 4 : 120);
        for (; !skips && count > 0; count--) {
            game_sim()->is_still = false;
            ticks(1);
        }
        ticks(count);
        const Play *state = &game_scene()->play;
        g_string_append_printf(text, "%ld %lx %a %u\n", (long)state->age,
                               (unsigned long)state->random.state, state->camera.x,
                               state->contacts->len);
        node_visit(game_scene()->root, describe_node, text);
    }
    return g_string_free(text, FALSE);
}

DEFINE_TEST(skipping_still_ticks_gives_the_same_state_as_running_them)
{
    int failures = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(SCENES); i++) {
        for (uint64_t seed = 0; seed < 8; seed++) {
            g_autofree char *skipped = history(SCENES[i], seed, true);
            g_autofree char *run = history(SCENES[i], seed, false);
            if (strcmp(skipped, run) != 0) {
                print_error("scene %zu differs\n", i);
                failures++;
            }
        }
    }
    assert_int_equal(failures, 0);
}

DEFINE_TEST(a_scene_at_rest_is_still_until_there_is_input)
{
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(SCENES); i++) {
        play("%s", SCENES[i / 2]);
        if (i % 2)
            press("Right");
        ticks(600);
        if (!sim_is_still(game_sim()))
            fail_msg("not still: %s", SCENES[i / 2]);
        sim_take_change(game_sim());
        ticks(1000000000000);
        assert_false(sim_take_change(game_sim()));
        tap("Q");
        assert_false(sim_is_still(game_sim()));
    }
}

DEFINE_TEST(neither_ticks_nor_the_overlays_looks_add_up_to_the_limit_on_steps)
{
    play(HERO("<platformer speed='1'/>"));
    game_sim()->steps = LIMIT_TICK_STEPS;
    ticks(1);
    game_sim()->steps = LIMIT_TICK_STEPS;
    g_autoptr(Stage) stage = stage_create((Baker){0});
    stage_begin(stage, (Size){320, 240}, COLOUR_BLACK);
    assert_true(collision_overlay_draw(stage, game_sim(), game_scene(), &TRANSFORM_IDENTITY));
    assert_true(stage->frame.count > 0);
    assert_string_equal(halt_message(), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAY_TEST(skipping_still_ticks_gives_the_same_state_as_running_them),
        PLAY_TEST(a_scene_at_rest_is_still_until_there_is_input),
        PLAY_TEST(neither_ticks_nor_the_overlays_looks_add_up_to_the_limit_on_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
