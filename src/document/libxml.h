/* What the parser and the validator both need of libxml2. */
#pragma once

#include <libxml/parser.h>
#include <libxml/xmlerror.h>

#if LIBXML_VERSION >= 21200
typedef const xmlError LibxmlError;
#else
typedef xmlError LibxmlError;
#endif

/* SAX2 passes each attribute as five pointers in a row. */
typedef struct {
    const xmlChar *name, *prefix, *uri, *value, *value_end;
} SaxAttribute;

/* Call on a thread before it uses libxml2. */
void libxml_start(void);

/* Also frees the document that libxml2 creates for itself when it meets a declaration. */
void libxml_free_parser(xmlParserCtxt *parser);
