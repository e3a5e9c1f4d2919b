/* What is in a folder. */
#pragma once

/* The sorted names that end in `ending`, in any letter case, and are not hidden; NULL-ended. A
 * folder that cannot be read has none. The caller frees them with g_strfreev. */
char **folder_list(const char *folder, const char *ending);
