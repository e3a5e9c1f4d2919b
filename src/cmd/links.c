#include "check/link_list.h"
#include "cmd/command.h"
#include "load/find_levels.h"
#include "load/settings.h"

static const char *const FORMATS[] = {"text", "json", "dot", NULL};
static void (*const PRINTERS[])(const LinkList *) = {link_list_print_text, link_list_print_json,
                                                     link_list_print_dot};

static void print_summary(const LinkList *list, guint levels)
{
    guint broken = 0;
    for (guint i = 0; i < list->problems->len; i++)
        broken += list->problems->pdata[i] != NULL;
    fprintf(stderr, "%u link%s in %u file%s, %u broken\n", list->links->len,
            list->links->len == 1 ? "" : "s", levels, levels == 1 ? "" : "s", broken);
}

static ExitStatus list_links(char **operands, const char *root, int format)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Faults) doubts = faults_create();
    ExitStatus status = command_find_levels(
        operands, &(LevelSearch){false, paths, doubts, .root = root_given(root)});
    g_auto(LinkList) list = link_list_gather(operands, paths, root);
    PRINTERS[format](&list);
    status = command_flush() == EXIT_FINE ? status : EXIT_FAULT;
    console_say_faults(list.faults);
    for (size_t i = 0; i < faults_count(list.faults); i++) {
        const Fault *fault = faults_get(list.faults, i);
        if (settings_is_file(fault->place.file) ||
            g_strv_contains((const char *const *)operands, fault->place.file))
            status = EXIT_FAULT;
    }
    print_summary(&list, paths->len);
    return status;
}

ExitStatus command_links(char **arguments)
{
    const char *format_name = NULL;
    const char *root = NULL;
    const GOptionEntry entries[] = {
        TEXT_OPTION("format", 0, &format_name, "The form of the list", "text|json|dot"),
        TEXT_OPTION("root", 0, &root, "Let levels read nothing outside this folder", "DIR"),
        {0},
    };
    g_auto(Usage) usage = {"links", "PATH...",
                           "  diorama links maps/\n"
                           "  diorama links maps/ --format dot | dot -Tsvg > doors.svg\n\n"
                           "Lists the doors between levels, and says which lead nowhere.",
                           entries};
    g_auto(GStrv) operands = usage_parse(&usage, arguments);
    int format = 0;
    if (!operands || !option_choice(&usage, "--format", format_name, FORMATS, &format))
        return EXIT_USAGE;
    if (!operands[0])
        return usage_error(&usage, "links needs a file or a folder");
    return list_links(operands, root, format);
}
