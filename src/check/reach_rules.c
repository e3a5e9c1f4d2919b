#include "check/reach_rules.h"

#include "base/path.h"
#include "base/text.h"
#include "load/find_levels.h"
#include "reach/journey.h"
#include "reach/words.h"

/* It frees the words. */
static void add_fault(Faults *faults, Severity severity, FaultKind kind, Place place, char *words)
{
    faults_add(faults, severity, kind, place, "%s", words);
    g_free(words);
}

/* A search that is in doubt has shown nothing to be wrong, so it only warns. */
static void report_level(const ReachRule *rule, const Reach *reach, Faults *faults)
{
    Severity severity = reach_is_in_doubt(reach) ? SEVERITY_WARNING : SEVERITY_ERROR;
    for (guint i = 0; i < reach->goals->len; i++) {
        const Goal *goal = reach_goal(reach, i);
        if (goal->is_wanted && !goal->route)
            add_fault(faults, severity, reach->gave_up ? FAULT_LIMIT : FAULT_UNREACHABLE,
                      goal->place, reach_describe_goal(reach, goal));
    }
    for (guint i = 0; !rule->allows_traps && i < reach->traps->len; i++)
        add_fault(faults, severity, FAULT_TRAP, (Place){reach->path},
                  reach_describe_trap(reach, g_array_index(reach->traps, Box, i)));
    for (guint i = 0; !rule->allows_leaks && i < reach->leaks->len; i++)
        add_fault(faults, SEVERITY_ERROR, FAULT_LEAK, (Place){reach->path},
                  reach_describe_leak(reach, g_array_index(reach->leaks, Box, i)));
}

static void report_file(const ReachRule *rule, const Journey *journey, const char *path,
                        Faults *faults)
{
    if (rule->from && !journey_has_entered(journey, path))
        faults_add(faults, journey_may_lead_further(journey) ? SEVERITY_WARNING : SEVERITY_ERROR,
                   FAULT_UNREACHABLE, (Place){g_intern_string(path)},
                   "no route found into this level from %s", rule->from);
    const GPtrArray *levels = journey_levels(journey);
    for (guint i = 0; i < levels->len; i++)
        if (file_is_same(((const Reach *)levels->pdata[i])->path, path))
            report_level(rule, levels->pdata[i], faults);
}

/* A level that is not being checked may have the door that leads to what was lost. */
static void start_in_all_levels(const ReachRule *rule, Journey *journey)
{
    g_autofree char *folder = g_path_get_dirname(rule->place.file);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Faults) doubts = faults_create();
    find_levels(folder, &(LevelSearch){false, paths, doubts}, NULL);
    for (guint i = 0; i < paths->len; i++)
        if (journey_takes(paths->pdata[i]))
            journey_start(journey, paths->pdata[i], NULL);
}

/* `members` holds each BatchFile that the rule applies to. */
static void check_rule(JourneyOptions options, const ReachRule *rule, const GPtrArray *members)
{
    g_auto(GStrv) goals = rule->goals ? g_strsplit(rule->goals, ",", -1) : NULL;
    for (char **goal = goals; goal && *goal; goal++)
        g_strstrip(*goal);
    options.reach.goals = (const char *const *)goals;
    g_autoptr(Journey) journey = journey_create(&options);
    Faults *faults = ((const BatchFile *)members->pdata[0])->faults;
    if (rule->from && !journey_start(journey, rule->from, NULL)) {
        faults_error(faults, FAULT_BAD_VALUE, rule->place,
                     "<reach> starts from %s, which is no Tiled or LDtk level that can be walked",
                     rule->from);
        return;
    }
    for (guint i = 0; !rule->from && i < members->len; i++)
        journey_start(journey, ((const BatchFile *)members->pdata[i])->path, NULL);
    if (!rule->from && (journey_has_lost_goals(journey) || journey_unknown_goal(journey)))
        start_in_all_levels(rule, journey);
    if (journey_unknown_goal(journey)) {
        g_autofree char *name = text_quoted(journey_unknown_goal(journey));
        faults_error(faults, FAULT_UNKNOWN_NAME, rule->place,
                     "nothing is called %s in the levels that the walker gets to", name);
    }
    for (guint i = 0; i < members->len; i++) {
        const BatchFile *file = members->pdata[i];
        report_file(rule, journey, file->path, file->faults);
    }
}

void reach_rules_check(const CheckSettings *settings, const LevelBatch *batch)
{
    if (settings->ignores[FAULT_UNREACHABLE] && settings->ignores[FAULT_TRAP] &&
        settings->ignores[FAULT_LEAK])
        return;
    JourneyOptions options = {
        .root = settings->root, .leaves_files = true, .surveys = batch->surveys};
    g_autoptr(GHashTable) done = g_hash_table_new(place_hash, place_equal);
    for (guint first = 0; first < batch->count; first++) {
        const ReachRule *rule = &batch->files[first].reach_rule;
        const Place *place = &rule->place;
        if (!place->file || !g_hash_table_add(done, (void *)place))
            continue;
        g_autoptr(GPtrArray) members = g_ptr_array_new();
        for (BatchFile *file = &batch->files[first]; file < batch->files + batch->count; file++)
            if (place_equal(&file->reach_rule.place, place) && journey_takes(file->path))
                g_ptr_array_add(members, file);
        if (members->len > 0)
            check_rule(options, rule, members);
    }
}
