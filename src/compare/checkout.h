/* One of the two folders that are compared. Its files are named by their paths within it. */
#pragma once

#include "compare/version.h"

typedef struct {
    const char *folder;
    Root root;
    GHashTable *paths_used; /* see Version */
    SharedFiles *shared;
} Checkout;

/* With no root given, it may read within its git work tree or, outside git, its own folder. */
Checkout checkout_at(const char *folder, const char *root, GHashTable *paths_used);
void checkout_release(Checkout *checkout);

/* Adds the names of its levels, tilesets and templates to a set, interned. A folder that has none
 * is not a failure. */
bool checkout_list(const Checkout *checkout, GHashTable *names, Faults *warnings, GError **error);

bool checkout_has(const Checkout *checkout, const char *name);

/* The version's `content` is NULL if the checkout lacks the file. The caller releases it.
 * `assets` is its `lent_assets`. */
Version checkout_read(const Checkout *checkout, const char *name, AssetCache *assets);
