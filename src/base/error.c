#include "base/error.h"

static GQuark domain(void)
{
    return g_quark_from_static_string("diorama");
}

bool fail(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(domain(), ERROR_FAILED, format, arguments));
    va_end(arguments);
    return false;
}

bool fail_past_limit(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(domain(), ERROR_LIMIT, format, arguments));
    va_end(arguments);
    return false;
}

bool fail_as(GError **error, ErrorCode code, const char *message)
{
    g_set_error_literal(error, domain(), (int)code, message);
    return false;
}

bool error_is(const GError *error, ErrorCode code)
{
    return g_error_matches(error, domain(), (int)code);
}
