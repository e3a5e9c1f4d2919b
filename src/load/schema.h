/* Applies an XSD to a Document. Each violation becomes a fault in plain words, and the attribute or
 * element at fault is taken out of the tree, so that a reader sees only what the schema allows. */
#pragma once

#include "load/document.h"

typedef struct Schema Schema;

/* schemas/scene.xsd, which is built into the program. It is never freed. */
const Schema *schema_of_scenes(void);

void schema_apply(const Schema *schema, Document *document);
