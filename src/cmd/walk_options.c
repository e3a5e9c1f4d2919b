#include "cmd/walk_options.h"

#include <string.h>

char **with_walk_spelled_out(char **arguments)
{
    char **copy = g_memdup2(arguments, (g_strv_length(arguments) + 1) * sizeof *arguments);
    for (char **each = copy; *each && strcmp(*each, "--") != 0; each++)
        if (strcmp(*each, "--walk") == 0 && !(each[1] && g_strv_contains(WALK_MODES, each[1])))
            *each = (char *)"--walk=auto";
    return copy;
}

bool option_walk(const Usage *usage, char *const *given, Walk *walk)
{
    for (WalkSetting setting = 0; setting < WALK_SETTING_COUNT; setting++) {
        const char *wanted = given[setting] ? walk_set(walk, setting, given[setting]) : NULL;
        if (wanted)
            return !usage_error(usage, "--%s is \"%s\", but should be %s", WALK_OPTIONS[setting],
                                given[setting], wanted);
    }
    return true;
}
