#include <string.h>

#include "base/text.h"
#include "check/report.h"
#include "cmd/command.h"
#include "load/find_levels.h"

static const char *const FORMATS[] = {"text", "json", "github", NULL};
static void (*const REPORTS[])(const Findings *) = {report_as_text, report_as_json,
                                                    report_for_github};

static bool ignore_kind(const Usage *usage, const char *name, CheckSettings *settings)
{
    if (g_str_has_prefix(name, "rule:")) {
        g_ptr_array_add(settings->ignored_rules, (void *)g_intern_string(name + strlen("rule:")));
        return true;
    }
    for (FaultKind kind = 0; kind < FAULT_KIND_COUNT; kind++) {
        if (g_str_equal(name, FAULT_KIND_NAMES[kind])) {
            settings->ignores[kind] = true;
            return true;
        }
    }
    g_autofree char *hint = text_suggestion(name, FAULT_KIND_NAMES);
    usage_error(usage, "there is no kind of fault \"%s\"%s", name,
                *hint ? hint : "; \"man diorama-check\" lists them");
    return false;
}

static bool ignore_kinds(const Usage *usage, char **lists, CheckSettings *settings)
{
    for (; lists && *lists; lists++) {
        g_auto(GStrv) names = g_strsplit_set(*lists, ", ", -1);
        for (char **name = names; *name; name++)
            if (**name && !ignore_kind(usage, *name, settings))
                return false;
    }
    return true;
}

static ExitStatus write_baseline(const char *path, const Findings *findings)
{
    g_autoptr(GError) error = NULL;
    if (!baseline_write(path, findings->faults, &error))
        return command_fail("%s", error->message);
    report_summary(findings);
    return EXIT_FINE;
}

static ExitStatus check(const CheckSettings *settings, char **operands, int format, bool is_strict,
                        const char *new_baseline)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Faults) doubts = faults_create();
    ExitStatus status =
        command_find_levels(operands, &(LevelSearch){true, paths, doubts, .root = settings->root});
    g_autoptr(Findings) findings = findings_gather(settings, paths, doubts);
    if (new_baseline)
        return status == EXIT_FINE ? write_baseline(new_baseline, findings) : status;
    REPORTS[format](findings);
    status = command_flush() == EXIT_FINE ? status : EXIT_FAULT;
    report_summary(findings);
    return findings->errors > 0 || (is_strict && findings->warnings > 0) ? EXIT_FAULT : status;
}

ExitStatus command_check(char **arguments)
{
    g_autoptr(GPtrArray) ignored_rules = g_ptr_array_new();
    CheckSettings settings = {.ignored_rules = ignored_rules};
    const char *root = NULL;
    const char *baseline_path = NULL;
    const char *new_baseline = NULL;
    gboolean is_strict = FALSE;
    gboolean is_quiet = FALSE;
    const char *format_name = NULL;
    const char *schema_path = NULL;
    const char *jobs = NULL;
    char **ignored = NULL;
    const GOptionEntry entries[] = {
        FLAG_OPTION("strict", &is_strict, "Fail on warnings too"),
        FLAG_OPTION("quiet", &is_quiet, "Only count the warnings, unless --strict"),
        {"ignore", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &ignored,
         "Leave out these kinds of fault, named as in the brackets of a message", "KIND,..."},
        TEXT_OPTION("format", 0, &format_name, "The form of the report", "text|json|github"),
        TEXT_OPTION("baseline", 0, &baseline_path, "Leave out the faults that this file lists",
                    "FILE"),
        TEXT_OPTION("write-baseline", 0, &new_baseline,
                    "List the present faults in this file, for --baseline", "FILE"),
        TEXT_OPTION("schema", 0, &schema_path, "Apply this XSD of your own as well", "FILE"),
        TEXT_OPTION("root", 0, &root, "Let levels read nothing outside this folder", "DIR"),
        TEXT_OPTION("jobs", 'j', &jobs, "Use this many threads, not one a core", "N"),
        {0},
    };
    g_auto(Usage) usage = {
        "check", "PATH...",
        "  diorama check --strict maps/\n\n"
        "Lists the faults in scenes, maps, tilesets and templates, or in folders of them.",
        entries};
    g_auto(GStrv) operands = usage_parse(&usage, arguments);
    int format = 0;
    int64_t threads = 0;
    if (!operands || !option_choice(&usage, "--format", format_name, FORMATS, &format) ||
        !option_range(&usage, "--jobs", jobs, 1, MOST_THREADS, &threads) ||
        !ignore_kinds(&usage, ignored, &settings))
        return EXIT_USAGE;
    if (!operands[0])
        return usage_error(&usage, "check needs a file or a folder");

    g_autoptr(GError) error = NULL;
    g_autoptr(TeamSchema) schema = schema_path ? team_schema_read(schema_path, &error) : NULL;
    if (error)
        return command_fail("cannot use the schema %s: %s", schema_path, error->message);
    g_autoptr(Baseline) baseline =
        baseline_path && !new_baseline ? baseline_read(baseline_path, &error) : NULL;
    if (error)
        return command_fail("cannot use the baseline %s: %s", baseline_path, error->message);
    settings.root = root_given(root);
    settings.baseline = baseline;
    settings.schema = schema;
    settings.operands = operands;
    settings.hides_warnings = is_quiet && !is_strict && !new_baseline;
    settings.threads = (int)threads;
    return check(&settings, operands, format, is_strict, new_baseline);
}
