/* What <door> elements mean: the links that they find in a level, and where those lead. */
#pragma once

#include "load/loader.h"
#include "project/catalogue.h"
#include "project/entrance.h"

/* What separates the parts of a text such as "warp(cave.tmx, 4, 7)". */
#define LINK_PUNCTUATION ",:;#@|()[]=\"'\t\r\n"
#define LINK_SEPARATORS " " LINK_PUNCTUATION

/* The first file name in the text that has a level's ending, or NULL. It is one word, unless the
 * project has a level whose name takes in the words before. `*rest` is then what follows it. The
 * caller frees the name. */
char *links_file_in_text(const Catalogue *catalogue, const char *text, const char **rest);

/* Appends a Link for each door that the <door> elements among `settings` find in the loader's
 * level. The first to find an object's property takes it. */
void links_read(Loader *loader, const Catalogue *catalogue, const GPtrArray *settings,
                GArray *links);

/* Appends those that need no settings: LDtk's references to other levels, and its neighbours. */
void links_read_of_ldtk(const Scene *scene, GArray *links);

/* A text that is the same for one level, by whatever path it is named. Symbolic links are followed,
 * or a loop of them would give a level no end of keys. `level` is one within the file, or NULL. The
 * caller frees it. */
char *level_key(const char *path, const char *level);

/* The same, for a path that path_real has given. */
char *level_key_of_real(const char *real, const char *level);

/* The level of an LDtk project that a text names, or NULL. `named_by` is as in catalogue.h. */
const Node *links_level_named(const Scene *scene, const char *text, const char *named_by);

/* What doors call such a level, or NULL. */
const char *links_name_of_level(const Node *level, const char *named_by);

/* The name of the level or the file that the link leads to, for a message. The caller frees it. */
char *link_destination_name(const Link *link);

/* Sets `to` and `to_level` of a link that lacks them. `whole` has all the levels of the link's
 * file. */
void link_resolve(Link *link, const Catalogue *catalogue, const Scene *whole);
