/* The hidden files in which outputs are written before they are renamed into place. A draft's name
 * says which process on which machine made it, so that one left by a killed run can be told from
 * one that another run is still writing. */
#pragma once

/* A template for g_mkstemp in that folder, which the caller frees. The first call for a folder
 * removes its drafts whose process is gone, and those of other machines that are a day old. */
char *drafts_template(const char *folder);
