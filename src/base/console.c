#include "base/console.h"

#include <stdio.h>
#include <unistd.h>

#include "base/text.h"

void console_vsay(const char *format, va_list arguments)
{
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    g_autofree char *safe = text_printable(message);
    fprintf(stderr, "diorama: %s\n", safe);
}

void console_say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    console_vsay(format, arguments);
    va_end(arguments);
}

void console_say_faults(const Faults *faults)
{
    for (size_t i = 0; i < faults_count(faults); i++)
        fprintf(stderr, "%s\n", faults_get(faults, i)->line);
}

void console_print(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *safe = text_printable(line);
    puts(safe);
}

bool console_forbids_colour(void)
{
    const char *opt_out = g_getenv("NO_COLOR");
    return (opt_out && *opt_out) || g_strcmp0(g_getenv("TERM"), "dumb") == 0;
}

bool console_wants_colour(void)
{
    return isatty(STDOUT_FILENO) && !console_forbids_colour();
}
