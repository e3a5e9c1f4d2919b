/* The names that a scene declares or finds in its maps, each with the file that it came from. */
#pragma once

#include "scene/scene.h"

typedef enum {
    SYMBOL_NODE,
    SYMBOL_TILE,    /* a tile's class, or another of its names */
    SYMBOL_TILESET, /* or an IntGrid layer */
    SYMBOL_PROPERTY,
    SYMBOL_FLAG, /* a bool property, which is a name even while it is false everywhere */
    SYMBOL_ANIMATION,
    SYMBOL_TEMPLATE,
    SYMBOL_KIND_COUNT,
} SymbolKind;

typedef struct Symbols Symbols;

Symbols *symbols_create(void);
void symbols_free(Symbols *symbols);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Symbols, symbols_free)

/* Those of a node and all below it; and those of all that a scene's files hold. */
void symbols_add_tree(Symbols *symbols, const Scene *scene, Node *root);
void symbols_add_scene(Symbols *symbols, const Scene *scene);
void symbols_add_all(Symbols *symbols, const Symbols *more);

/* The interned path of a file that has the name, or NULL. `symbols` may be NULL. */
const char *symbols_find(const Symbols *symbols, SymbolKind kind, Name name);

/* Appends the names of that kind, in no fixed order. */
void symbols_list(const Symbols *symbols, SymbolKind kind, GPtrArray *names);
