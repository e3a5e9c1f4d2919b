#include "cmd/command.h"

#include <string.h>

#include "base/limits.h"
#include "base/text.h"

G_GNUC_PRINTF(1, 0)
static void complain(const char *format, va_list arguments)
{
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    g_autofree char *safe = text_printable(message);
    fprintf(stderr, "diorama: %s\n", safe);
}

ExitStatus command_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    complain(format, arguments);
    va_end(arguments);
    return EXIT_FAULT;
}

ExitStatus usage_error(const Usage *usage, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    complain(format, arguments);
    va_end(arguments);
    fprintf(stderr, "Try \"diorama %s%s--help\".\n", usage ? usage->name : "", usage ? " " : "");
    return EXIT_USAGE;
}

char **usage_parse(const Usage *usage, char **arguments)
{
    g_autofree char *program = g_strconcat("diorama ", usage->name, NULL);
    g_set_prgname(program);
    char **operands = NULL;
    GOptionEntry rest[] = {
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &operands, NULL, usage->operands},
        {0},
    };
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_summary(context, usage->summary);
    g_option_context_add_main_entries(context, usage->options, NULL);
    g_option_context_add_main_entries(context, rest, NULL);

    g_auto(GStrv) copy = g_strdupv(arguments);
    g_autoptr(GError) error = NULL;
    if (g_option_context_parse_strv(context, &copy, &error))
        return operands ? operands : g_new0(char *, 1);
    usage_error(usage, "%s", error->message);
    return NULL;
}

bool option_choice(const Usage *usage, const char *option, const char *text,
                   const char *const *choices, int *index)
{
    for (int i = 0; text && choices[i]; i++) {
        if (strcmp(text, choices[i]) == 0) {
            *index = i;
            return true;
        }
    }
    g_autofree char *list = g_strjoinv(", ", (char **)choices);
    return !text ||
           !usage_error(usage, "%s is \"%s\", but should be one of %s", option, text, list);
}

bool option_count(const Usage *usage, const char *option, const char *text, int64_t *count)
{
    const int64_t exact_in_json = (int64_t)1 << 53;
    return !text || g_ascii_string_to_signed(text, 10, 0, exact_in_json, count, NULL) ||
           !usage_error(usage, "%s is \"%s\", but should be a whole number from 0", option, text);
}

bool option_range(const Usage *usage, const char *option, const char *text, int64_t least,
                  int64_t most, int64_t *number)
{
    return !text || g_ascii_string_to_signed(text, 10, least, most, number, NULL) ||
           !usage_error(usage,
                        "%s is \"%s\", but should be a whole number from %" G_GINT64_FORMAT
                        " to %" G_GINT64_FORMAT,
                        option, text, least, most);
}

bool option_size(const Usage *usage, const char *option, const char *text, Size *size)
{
    return !text || text_to_size(text, LIMIT_VIEW_SIDE, size) ||
           !usage_error(usage, "%s is \"%s\", but should be like 1280x720, at most %d a side",
                        option, text, LIMIT_VIEW_SIDE);
}

void print_faults(FILE *stream, const Faults *faults)
{
    for (size_t i = 0; i < faults_count(faults); i++)
        fprintf(stream, "%s\n", faults_get(faults, i)->line);
}
