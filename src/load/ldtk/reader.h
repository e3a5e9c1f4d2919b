/* What the parts of the LDtk reader share. A project defines its tilesets, layers and entities
 * once, each under a uid, and its levels hold instances of those. */
#pragma once

#include "document/values.h"
#include "load/loader.h"

/* In pixels, for a level, a cell or an entity. */
enum { LDTK_LARGEST_SIZE = 1 << 20 };

typedef enum { LDTK_TILESET, LDTK_LAYER, LDTK_ENTITY, LDTK_DEFINITION_KINDS } LdtkDefinitionKind;

typedef struct {
    Loader *loader;
    Faults *faults;
    const Element *project;
    GHashTable *definitions[LDTK_DEFINITION_KINDS]; /* by uid */
    GHashTable *sheets;                             /* by the definition of their tileset */
    Tileset *entity_art;
    GHashTable *levels; /* their entries in the project, by iid, or by uid before there were iids */
} LdtkReader;

/* project.c */

LdtkReader ldtk_reader_open(Loader *loader, const Element *project);
void ldtk_reader_close(LdtkReader *reader);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LdtkReader, ldtk_reader_close)

/* A reader for one level. It borrows the project's definitions but has its own art, so that the
 * level's memo holds all that the level needs. */
LdtkReader ldtk_reader_branch(const LdtkReader *project);

/* The definition whose uid is that member of `user`, or NULL after an error. */
const Element *ldtk_definition(LdtkReader *reader, LdtkDefinitionKind kind, const Element *user,
                               const char *name);

/* The tileset of an entity's tile. NULL if it has been deleted, which the editor allows. */
const Element *ldtk_tileset_of_tile(LdtkReader *reader, const Element *tile);

/* A tileset has no file if none was chosen yet, or if it is the editor's own icons. */
bool ldtk_has_sheet(const Element *tileset);

/* NULL if it cannot be read, which is reported once, and only for a tileset that is in use. */
const Image *ldtk_sheet(LdtkReader *reader, const Element *tileset);

/* An empty map of that many pixels, which lasts as long as the scene. */
Map *ldtk_create_map(LdtkReader *reader, Size size, Size cell);

Size ldtk_default_cell(LdtkReader *reader);

/* Like the value_* functions. A size and a list of numbers must be there: the first gives 0 after
 * an error, and the second false. */
int ldtk_size(LdtkReader *reader, const Element *object, const char *name);
bool ldtk_numbers(LdtkReader *reader, const Element *object, const char *name, double *numbers,
                  size_t count);
Colour ldtk_colour(LdtkReader *reader, const Element *object, const char *name, Colour fallback);

/* level.c: `entry` is the level's place in the project's list. False if it has no size. */
bool ldtk_read_level(LdtkReader *reader, const Element *entry, Node *node);

typedef enum { LDTK_TILES, LDTK_AUTO_LAYER, LDTK_INT_GRID, LDTK_ENTITIES } LdtkLayerType;

/* A layer of one level, while it is read. */
typedef struct {
    const Element *instance, *definition;
    LdtkLayerType type;
    Node *node;
    Size level_size;
} LdtkLayer;

/* background.c */
void ldtk_read_background(LdtkReader *reader, const Element *entry, Size level_size, Node *level);

/* tiles.c */
void ldtk_read_tiles(LdtkReader *reader, const LdtkLayer *layer);

/* entities.c */
void ldtk_read_entities(LdtkReader *reader, const LdtkLayer *layer);

/* fields.c: a GArray of Property for a level or an entity. */
const GArray *ldtk_read_fields(LdtkReader *reader, const Element *owner);
