/* The formats that levels come in. A new one needs a reader, and a case in formats.c. */
#pragma once

#include "load/loader.h"

/* Whether it is JSON rather than XML: by how it starts or, failing that, by its extension. */
bool format_is_json(GBytes *content, const char *path);

/* Parses XML or JSON, whatever the file is called. The root's name then says what it is: scene,
 * part, map, tileset, template, world, project (Tiled's), ldtk (a project) or ldtkl (one level). */
Document *format_parse(GBytes *content, const char *path);

/* As json_update, for a document that format_parse gave. */
bool format_update(Document *document, GBytes *before, GBytes *after);

/* The roots that an editor's level and an included file can have, as loader_document takes them. */
#define EDITOR_LEVEL_ROOTS "map or world or ldtk"
#define INCLUDED_ROOTS "part or scene"

bool format_is_editor_level(const Element *root);

/* Makes `node` a map. `level` picks one out of several, unless it is NULL. False if there is
 * nothing to show. */
bool format_read_editor_level(Loader *loader, const Element *root, const char *level, Node *node);

/* The same, for a level that is opened by itself and so is the whole scene. */
bool format_read_bare_map(Loader *loader, const Element *root, const char *level);
