/* Preloaded into the program under ASan. SDL unloads Mesa before leaks are looked for, which turns
 * all that Mesa's globals point to into leaks from a module with no name to suppress. */
#include <dlfcn.h>

int dlclose(__attribute__((unused)) void *handle)
{
    return 0;
}
