/* What a driver adds to a scene that is already loaded. The scene's own schema and reader take it,
 * so it means just what it would in the file. Each addition keeps its draft, to be read again into
 * the scene that a save loads, and has a store of its own, to be freed once play has no more use
 * for it. One that declares something to the whole scene, such as a template or a variable, is
 * never freed. */
#pragma once

#include "load/driver/draft.h"
#include "load/load.h"

typedef struct {
    Draft *draft;
    Place place;
    Node *holder; /* whose children are the nodes, as written */
    Store *store;
    bool is_lasting;
} Addition;

/* A draft to which to add one element. */
Draft *addition_draft(void);

/* `parent` is the node in play that it is meant for.
 * NULL if the message has an error other than a file that cannot be read, and then nothing has
 * changed. The load frees it. */
const Addition *addition_read(Load *load, AssetCache *assets, Message *message, const Draft *draft,
                              Node *parent);

/* A node that serves as a pattern, which equal drafts share. It lasts until the next sweep. */
const Node *addition_pattern(Load *load, AssetCache *assets, Message *message, const Draft *draft);

/* Frees those that play does not use. A removed node is in use until it is freed. */
void additions_sweep(Load *load);

/* Reads into `fresh` all that `before` has, and adds their faults to its own. */
void additions_carry(Load *fresh, const Load *before, AssetCache *assets);

Additions *additions_create(void);
void additions_free(Additions *additions);
size_t additions_count(const Additions *additions);
