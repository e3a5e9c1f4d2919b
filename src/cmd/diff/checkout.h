/* One of two folders that are compared: its levels, tilesets and templates, by their paths in it.
 */
#pragma once

#include "cmd/diff/version.h"

typedef struct {
    const char *folder;
    const char *root;  /* outside which its files may read nothing */
    GHashTable *asked; /* as a Version has it */
} Checkout;

/* Adds the paths to a set, interned. A folder with no levels is no failure. */
bool checkout_list(const Checkout *checkout, GHashTable *names, GError **error);

bool checkout_has(const Checkout *checkout, const char *name);

/* One that does not exist, if the checkout lacks it. The caller releases it. */
Version checkout_read(const Checkout *checkout, const char *name);
