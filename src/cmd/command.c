#include "cmd/command.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "base/text.h"

ExitStatus command_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    console_vsay(format, arguments);
    va_end(arguments);
    return EXIT_FAULT;
}

ExitStatus usage_error(const Usage *usage, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    console_vsay(format, arguments);
    va_end(arguments);
    fprintf(stderr, "Try \"diorama %s%s--help\".\n", usage ? usage->name : "", usage ? " " : "");
    return EXIT_USAGE;
}

ExitStatus command_find_levels(char **operands, const LevelSearch *search)
{
    ExitStatus status = EXIT_FINE;
    for (; *operands; operands++) {
        g_autoptr(GError) error = NULL;
        if (!find_levels(*operands, search, &error))
            status = command_fail("%s", error->message);
    }
    return status;
}

ExitStatus command_flush(void)
{
    bool is_written = fflush(stdout) == 0 && !ferror(stdout);
    return is_written ? EXIT_FINE : command_fail("cannot write to stdout: %s", g_strerror(errno));
}

/* Takes the option from the end of GLib's message, and suggests a similar one. The dashes are left
 * out of the comparison, since they would make all options look alike. */
static void complain_of_unknown(const Usage *usage, const char *message)
{
    const char *typed = message + strcspn(message, "-");
    g_autofree char *option = g_strndup(typed, strcspn(typed, "="));
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const GOptionEntry *entry = usage->options; entry->long_name; entry++)
        g_ptr_array_add(names, (char *)entry->long_name);
    g_ptr_array_add(names, (char *)"help");
    g_ptr_array_add(names, NULL);
    g_autofree char *near =
        text_suggestion(option + strspn(option, "-"), (const char *const *)names->pdata);
    g_autoptr(GString) hint = g_string_new(near);
    g_string_replace(hint, "\"", "\"--", 1);
    usage_error(usage, "%s has no option %s%s", usage->name, option, hint->str);
}

const GOptionEntry *usage_find_option(const Usage *usage, const char *word)
{
    for (const GOptionEntry *entry = usage->options; entry->long_name; entry++)
        if (strcmp(word, (const char[]){'-', entry->short_name, '\0'}) == 0 ||
            (g_str_has_prefix(word, "--") && strcmp(word + 2, entry->long_name) == 0))
            return entry;
    return NULL;
}

/* Where the value starts in a word of short options, as in -j2 or -as2. That is its end if the
 * value is the next word, and NULL if there is no value. */
static const char *short_value_in(const Usage *usage, const char *word)
{
    for (const char *letter = word + 1; *letter; letter++) {
        const GOptionEntry *entry = usage_find_option(usage, (const char[]){'-', *letter, '\0'});
        if (!entry || entry->arg != G_OPTION_ARG_NONE)
            return entry ? letter + 1 : NULL;
    }
    return NULL;
}

/* Splits -j2 into -j 2, the only form that GLib accepts. The caller frees the result. */
static char **with_short_values_apart(const Usage *usage, char **arguments)
{
    GPtrArray *words = g_ptr_array_new();
    bool is_value = true; /* so that the command's name is skipped */
    bool has_ended = false;
    for (; *arguments; arguments++) {
        const char *word = *arguments;
        bool is_option = !is_value && !has_ended && word[0] == '-' && word[1];
        const GOptionEntry *named =
            is_option && word[1] == '-' ? usage_find_option(usage, word) : NULL;
        const char *value = is_option && word[1] != '-' ? short_value_in(usage, word) : NULL;
        g_ptr_array_add(words, g_strndup(word, value ? (size_t)(value - word) : strlen(word)));
        if (value && *value)
            g_ptr_array_add(words, g_strdup(value));
        is_value = (value && !*value) || (named && named->arg != G_OPTION_ARG_NONE);
        has_ended |= is_option && strcmp(word, "--") == 0;
    }
    g_ptr_array_add(words, NULL);
    return (char **)g_ptr_array_free(words, FALSE);
}

char **usage_parse(const Usage *usage, char **arguments)
{
    if (arguments[1] && g_str_has_prefix(arguments[1], COMPLETE_OPTION)) {
        complete(usage, arguments[1] + strlen(COMPLETE_OPTION));
        exit((int)command_flush());
    }
    g_autofree char *program = g_strconcat("diorama ", usage->name, NULL);
    g_set_prgname(program);
    char **operands = NULL;
    gboolean wants_help = FALSE;
    GOptionEntry rest[] = {
        {"help", 'h', 0, G_OPTION_ARG_NONE, &wants_help, HELP_DESCRIPTION, NULL},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &operands, NULL, usage->operands},
        {0},
    };
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    /* GLib's own help would put the example after the synopsis. */
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_add_main_entries(context, usage->options, NULL);
    g_option_context_add_main_entries(context, rest, NULL);

    g_auto(GStrv) copy = with_short_values_apart(usage, arguments);
    g_autoptr(GError) error = NULL;
    bool is_parsed = g_option_context_parse_strv(context, &copy, &error);
    if (is_parsed && wants_help) {
        g_autofree char *help = g_option_context_get_help(context, TRUE, NULL);
        printf("%s\n\n%s\n", usage->summary, g_strchomp(help));
        exit((int)command_flush());
    }
    if (is_parsed)
        return operands ? operands : g_new0(char *, 1);
    if (g_error_matches(error, G_OPTION_ERROR, G_OPTION_ERROR_UNKNOWN_OPTION))
        complain_of_unknown(usage, error->message);
    else
        usage_error(usage, "%s", error->message);
    return NULL;
}

void usage_release(Usage *usage)
{
    for (const GOptionEntry *entry = usage->options; entry->long_name; entry++) {
        if (entry->arg == G_OPTION_ARG_FILENAME)
            g_free(*(char **)entry->arg_data);
        else if (entry->arg == G_OPTION_ARG_FILENAME_ARRAY)
            g_strfreev(*(char ***)entry->arg_data);
    }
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
