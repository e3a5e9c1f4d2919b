#include "document/libxml.h"

#include <glib.h>
#include <libxml/globals.h>

static void stay_silent(G_GNUC_UNUSED void *context, G_GNUC_UNUSED const char *format, ...)
{
}

void libxml_start(void)
{
    static gsize started;
    if (g_once_init_enter(&started)) {
        xmlInitParser();
        g_once_init_leave(&started, 1);
    }
    /* Encoding errors bypass the parser's own handler and would go to stderr. */
    xmlSetGenericErrorFunc(NULL, stay_silent);
}

void libxml_free_parser(xmlParserCtxt *parser)
{
#if LIBXML_VERSION >= 21400
    xmlFreeDoc(xmlCtxtGetDocument(parser));
#else
    xmlFreeDoc(parser->myDoc); /* there is no accessor before 2.14 */
#endif
    xmlFreeParserCtxt(parser);
}
