#include "cmd/command.h"
#include "cmd/find_levels.h"
#include "load/load.h"

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

ExitStatus command_check(char **arguments)
{
    gboolean is_strict = FALSE;
    g_autofree char *root = NULL;
    const GOptionEntry entries[] = {
        FLAG_OPTION("strict", &is_strict, "Fail on warnings too"),
        TEXT_OPTION("root", 0, &root, "Let levels read nothing outside this folder", "DIR"),
        {0},
    };
    const Usage usage = {
        "check", "PATH...",
        "  diorama check --strict maps/\n\n"
        "Lists the faults in scenes, maps, tilesets and templates, or in folders of them.",
        entries};
    g_auto(GStrv) operands = usage_parse(&usage, arguments);
    if (!operands)
        return EXIT_USAGE;
    if (!operands[0])
        return usage_error(&usage, "check needs a file or a folder");

    ExitStatus status = EXIT_FINE;
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (char **operand = operands; *operand; operand++) {
        g_autoptr(GError) error = NULL;
        if (!find_levels(*operand, true, paths, &error))
            status = command_fail("%s", error->message);
    }

    g_autoptr(Faults) faults = faults_create();
    g_autoptr(AssetCache) assets = asset_cache_create(READ_AS_IS);
    asset_cache_confine(assets, root);
    for (guint i = 0; i < paths->len; i++) {
        g_autoptr(Load) load = load_for_checking(assets, paths->pdata[i]);
        faults_add_all(faults, load->faults);
        asset_cache_drop_unused(assets);
    }

    print_faults(stdout, faults);
    fflush(stdout);
    size_t errors = faults_count_of(faults, SEVERITY_ERROR);
    size_t warnings = faults_count_of(faults, SEVERITY_WARNING);
    fprintf(stderr, "%u file%s checked: %zu error%s, %zu warning%s\n", paths->len,
            plural(paths->len), errors, plural(errors), warnings, plural(warnings));
    return errors > 0 || (is_strict && warnings > 0) ? EXIT_FAULT : status;
}
