/* What a driver adds to a scene that is already loaded. The scene's own schema and reader take it,
 * so it means just what it would in the file. Each addition keeps its draft, to be read again into
 * the scene that a save loads, and has a store of its own, to be freed once play has no more use
 * for it. One that declares something to the whole scene, such as a template or a variable, is
 * never freed. */
#pragma once

#include "drive/draft.h"
#include "load/load.h"

typedef struct {
    Draft *draft;
    Place place;
    Node *holder; /* whose children are the nodes, as written */
    Store *store;
    bool is_lasting;
} Addition;

typedef struct Additions Additions;

/* None yet, for a load that has a scene, which frees them. It borrows the load and the cache, and
 * reads files as the options say. */
Additions *additions_create(Load *load, AssetCache *assets, const LoadOptions *options);
size_t additions_count(const Additions *additions);

/* A draft to which to add one element, which is opened already unless `kind` is NULL. */
Draft *addition_draft(const char *kind);

/* `parent` is the node in play that it is meant for.
 * NULL if the message has an error other than a file that cannot be read, and then nothing has
 * changed. */
const Addition *addition_read(Additions *additions, Message *message, const Draft *draft,
                              Node *parent);

/* A node that serves as a pattern, which equal drafts share. It lasts until the next sweep. */
const Node *addition_pattern(Additions *additions, Message *message, const Draft *draft);

/* Frees the last that was read, unless it declares something. Play must not use it. */
void additions_drop_last(Additions *additions);

/* Frees those that play does not use. A removed node is in use until it is freed. */
void additions_sweep(Additions *additions);

/* Reads into `fresh` all that `before` has, and adds their faults to its load's. */
void additions_carry(Additions *fresh, const Additions *before);
