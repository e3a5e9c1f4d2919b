/* Reads one property of a Tiled map without loading the map, so that all the maps of a large
 * project can be asked at once. */
#pragma once

/* Its value, or NULL if the map does not set it or cannot be read. The caller frees it. */
char *map_property_read(const char *path, const char *name);
