/* diorama.xml, which holds the settings of the levels in its folder and below. This finds the file,
 * and picks out the elements that apply to one level. project/ says what they mean. */
#pragma once

#include "load/loader.h"

#define SETTINGS_FILE "diorama.xml"

/* The file that settings which were guessed seem to come from. */
#define GUESSED_FILE "(guessed settings)"

bool settings_is_file(const char *path);

/* The nearest such file at or above a folder and within the root, spelled from that folder's path;
 * or NULL. The caller frees it. */
char *settings_find(const char *folder, Root root);

/* The root of the nearest one above a level that the cache's root allows, or NULL. */
const Element *settings_open(Loader *loader, const char *level);

/* Warns of each <levels> whose path is not there. What is ignored may well come and go. */
void settings_check_paths(Loader *loader, const Element *root);

/* Whether the <ignore> elements of that root, which may be NULL, leave out a file or a folder. */
bool settings_ignore(const Element *root, const char *path);

/* A new GPtrArray of the elements that apply to a level: those at the top, and then those of each
 * <levels> that matches it. A <levels> takes the place of earlier elements of the kinds that it
 * has, but <walk>, <tag>, <shape>, <hide> and <rule> add up. */
GPtrArray *settings_for_level(const Element *root, const char *level);

bool settings_have(const GPtrArray *elements, const char *kind);

/* That attribute of the last element of the kind that has it, or NULL. */
const Attribute *settings_value(const GPtrArray *elements, const char *kind, const char *name);
