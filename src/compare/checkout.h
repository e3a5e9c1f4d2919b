/* One of two folders that are compared: its levels, tilesets and templates, by their paths in it.
 */
#pragma once

#include "compare/version.h"

typedef struct {
    const char *folder;
    Root root;
    GHashTable *asked; /* as a Version has it */
} Checkout;

/* With no root given, it may read within its git work tree or, outside git, its own folder. */
Checkout checkout_at(const char *folder, const char *root, GHashTable *asked);

/* Adds the paths to a set, interned. A folder with no levels is no failure. */
bool checkout_list(const Checkout *checkout, GHashTable *names, Faults *doubts, GError **error);

bool checkout_has(const Checkout *checkout, const char *name);

/* One that does not exist, if the checkout lacks it. The caller releases it. */
Version checkout_read(const Checkout *checkout, const char *name);
