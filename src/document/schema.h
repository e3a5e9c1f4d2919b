/* Applies one of our own XSDs to a Document, and puts each violation in plain words. */
#pragma once

#include "document/document.h"

typedef struct Schema Schema;

/* The files of schemas/, which are built into the program and never freed. */
const Schema *schema_of_scenes(void);
const Schema *schema_of_projects(void);
const Schema *schema_of_tiled(void);

/* Adds each violation to the document's faults as an error, and removes the attribute or element at
 * fault, so that a reader sees only what the schema allows. */
void schema_apply(const Schema *schema, Document *document);

/* Each violation is a warning, and the tree is left as it is. An unknown name is reported once,
 * with a count. The caller frees the result. */
Faults *schema_advise(const Schema *schema, const Document *document);
