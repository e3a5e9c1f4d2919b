/* The formats that levels come in. The three tables at the top of formats.c list them: their file
 * extensions, how they are known by their content, and their readers. */
#pragma once

#include "load/loader.h"
#include "load/recognise.h"

typedef struct {
    const char *text;        /* with its dot */
    Recognition recognition; /* of any file that has it; FILE_IN_DOUBT if its content must tell */
    bool is_json;
    bool is_door_target; /* a door may lead to such a file */
} Extension;

/* The last has no text. */
extern const Extension EXTENSIONS[];

/* NULL if the path has none of them. */
const Extension *extension_of(const char *path);

/* Whether other programs use it too. */
static inline bool extension_is_shared(const Extension *extension)
{
    return extension->recognition.role == FILE_IN_DOUBT;
}

/* What a parsed file is to the editor that wrote it; FILE_OTHER if none of them did. */
Recognition format_recognise(const Element *root, bool is_broken);

/* Whether it is JSON rather than XML: by how it starts or, failing that, by its extension. */
bool format_is_json(GBytes *content, const char *path);

/* Parses XML or JSON, whatever the file is called. The root's name then says what it is: scene,
 * part, map, tileset, template, world, project (Tiled's), ldtk (a project) or ldtkl (one level). */
Document *format_parse(GBytes *content, const char *path);

/* As json_update, for a document that format_parse gave. */
bool format_update(Document *document, GBytes *before, GBytes *after);

/* The roots that an editor's level and an included file can have, as loader_document takes them. */
const char *format_level_roots(void);
#define INCLUDED_ROOTS "part or scene"

bool format_is_editor_level(const Element *root);

/* Makes `node` a map. `level` picks one out of several, unless it is NULL. False if there is
 * nothing to show. */
bool format_read_editor_level(Loader *loader, const Element *root, const char *level, Node *node);

/* The same, for a level that is opened by itself and so is the whole scene. */
bool format_read_bare_map(Loader *loader, const Element *root, const char *level);
