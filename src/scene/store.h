/* Things that are freed together: all that the nodes of a load share, or those of one addition. */
#pragma once

#include <glib.h>

typedef struct Store Store;

Store *store_create(void);
void store_free(Store *store);

/* Gives the store one more owner. It lasts until each owner has freed it. */
Store *store_share(Store *store);

/* Each returns something that lasts as long as the store. */
void *store_own(Store *store, void *thing, GDestroyNotify release);
const char *store_string(Store *store, const char *text);
