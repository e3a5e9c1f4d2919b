/* What to tell someone who asks a project or a world for a level that it lacks. */
#pragma once

/* The rest of that message: a suggestion if one of the NULL-ended `names` is near, and the first of
 * them. The caller frees it. */
char *level_names_hint(const char *wanted, const char *const *names);
