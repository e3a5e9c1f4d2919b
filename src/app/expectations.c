#include "app/expectations.h"

#include "base/error.h"
#include "base/text.h"
#include "load/scene/scene_reader.h"
#include "sim/evaluate.h"

/* Appends "score is 3" for each variable, field or count in the formula. */
static void list_values(const Context *context, const Formula *formula, GString *words)
{
    if (!formula)
        return;
    const char *member = formula->field                     ? formula->field->name
                         : formula->kind == FORMULA_MEASURE ? MEASURE_NAMES[formula->measure]
                                                            : formula->name;
    g_autofree char *name = formula->kind == FORMULA_COUNT
                                ? g_strdup_printf("count(%s)", formula->node)
                            : formula->kind == FORMULA_MAP      ? g_strdup("map()")
                            : formula->kind == FORMULA_LEVEL    ? g_strdup("level()")
                            : formula->kind == FORMULA_VARIABLE ? g_strdup(member)
                            : formula->kind == FORMULA_MEMBER || formula->kind == FORMULA_FIELD ||
                                    formula->kind == FORMULA_MEASURE
                                ? g_strconcat(formula->node, ".", member, NULL)
                                : NULL;
    if (name) {
        Value value = evaluate_value(context, formula);
        g_autofree char *spelt =
            value.text ? text_quoted(value.text) : g_strdup_printf("%.10g", value.number);
        g_string_append_printf(words, "%s%s is %s", words->len > 0 ? ", " : ": ", name, spelt);
    }
    for (int i = 0; i < MOST_OPERANDS; i++)
        list_values(context, formula->operands[i], words);
}

static bool is_met(Player *player, const char *text)
{
    Load *load = session_load(player->session);
    g_autoptr(Faults) faults = faults_create();
    Loader loader = {live_level_assets(player->level), load, faults, load->scene,
                     .elsewhere = game_names(session_game(player->session))};
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    const Formula *formula =
        scene_read_formula(&loader, valid, (Place){g_intern_string("--expect")});
    for (size_t i = 0; i < faults_count(faults); i++)
        event_log_say(player->log, "%s", faults_get(faults, i)->line);
    if (!formula || faults_first_error(faults))
        return false;

    Sim *sim = session_sim(player->session);
    sim_note_scene_change(sim, true);
    sim_tidy(sim);
    Context context = context_of(sim, load->scene->root);
    if (holds(&context, formula))
        return true;
    g_autoptr(GString) values = g_string_new(NULL);
    list_values(&context, formula, values);
    g_autofree char *quoted = text_quoted(valid);
    event_log_say(player->log, "--expect: %s does not hold at tick %" G_GINT64_FORMAT "%s", quoted,
                  session_tick(player->session), values->str);
    return false;
}

bool expectations_check(Player *player, GError **error)
{
    char **expected = player->options->expected;
    Session *session = player->session;
    if (!expected)
        return true;
    if (!session_scene(session) || session_wants_level(session) ||
        faults_first_error(session_faults(session)) ||
        faults_first_error(sim_faults(session_sim(session))))
        return fail(error, "the run ended with an error, so --expect is not met");
    guint unmet = 0;
    for (char **text = expected; *text; text++)
        unmet += !is_met(player, *text);
    return unmet == 0 ||
           fail(error, "%u of %u expectations not met", unmet, g_strv_length(expected));
}
