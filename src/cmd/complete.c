/* What a shell may offer at Tab. The scripts in data/ ask "diorama [COMMAND] --complete=SUBJECT",
 * so they hold no list of their own. SUBJECT is - for the options, an option for its values (with
 * its = if that was typed), or else empty for the operands. The answer's first line is "files",
 * "folders" or "words"; each further one is a word, and may go on with a tab and what it means. */
#include <string.h>

#include "base/fault_kind.h"
#include "cmd/command.h"
#include "project/games.h"

static void offer_options(const Usage *usage)
{
    puts("words");
    for (const GOptionEntry *entry = usage->options; entry->long_name; entry++)
        printf("--%s\t%s\n", entry->long_name, entry->description);
    puts("--help\t" HELP_DESCRIPTION);
}

static void offer_words(const char *const *words)
{
    for (; *words; words++)
        puts(*words);
}

static bool has_any(char *const *alternatives, const char *const *names)
{
    for (; *names; names++)
        if (g_strv_contains((const char *const *)alternatives, *names))
            return true;
    return false;
}

/* The values follow from the placeholder in --help, such as DIR or auto|gpu|cpu. */
static void offer_values(const char *placeholder)
{
    static const char *const files[] = {"FILE", "PATH...", "OLD",  "OUT", "PNG",
                                        "JSON", "LOG",     "LIST", NULL};
    g_auto(GStrv) alternatives = g_strsplit_set(placeholder, "|[] ", -1);
    const char *folders_or_words = strcmp(placeholder, "DIR") == 0 ? "folders" : "words";
    puts(has_any(alternatives, files) ? "files" : folders_or_words);
    for (char **each = alternatives; *each; each++) {
        if (g_ascii_islower(**each)) {
            puts(*each);
        } else if (strcmp(*each, "KIND,...") == 0) {
            offer_words(FAULT_KIND_NAMES);
        } else if (strcmp(*each, "GAME") == 0) {
            g_auto(GStrv) games = games_names();
            offer_words((const char *const *)games);
        }
    }
}

void complete(const Usage *usage, const char *subject)
{
    g_autofree char *word = g_strndup(subject, strcspn(subject, "="));
    const GOptionEntry *option = usage_find_option(usage, word);
    if (strcmp(subject, "-") == 0)
        offer_options(usage);
    else if (option && option->arg_description && g_strcmp0(subject, usage->bare_option) != 0)
        offer_values(option->arg_description);
    else
        offer_values(strchr(subject, '=') ? "" : usage->operands);
}
