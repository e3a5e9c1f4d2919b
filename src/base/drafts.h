/* The hidden files in which outputs are written before they are renamed into place. A draft's name
 * says which process on which machine made it, so that one left by a killed run can be told from
 * one that another run is still writing. */
#pragma once

/* Removes the folder's drafts whose process is gone, and those of other machines that are a day
 * old. Only the first call for a folder does anything. */
void drafts_remove_abandoned(const char *folder);

/* A template for g_mkstemp in that folder, which the caller frees. It does the above too. */
char *drafts_template(const char *folder);
