#include "viewer/inspector/context.h"

#include "base/text.h"

enum { MOST_CHARACTERS = 160 };

Transform context_in_points(const InspectorContext *context, Transform onto_view)
{
    Transform shrink = transform_onto(0, 0, 1 / context->hud->scale, 1 / context->hud->scale);
    return transform_compose(&shrink, &onto_view);
}

Box context_window(const InspectorContext *context)
{
    return (Box){0, 0, context->hud->room.x, context->hud->room.y};
}

void context_outline(const InspectorContext *context, Transform place, Colour colour)
{
    Vec corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    corners_transform(corners, G_N_ELEMENTS(corners), &place);
    hud_path(context->hud, corners, G_N_ELEMENTS(corners), true, colour);
}

char *label_text(const char *text)
{
    g_autofree char *safe = text_printable(text);
    if (g_utf8_strlen(safe, -1) <= MOST_CHARACTERS)
        return g_steal_pointer(&safe);
    g_autofree char *start = g_utf8_substring(safe, 0, MOST_CHARACTERS);
    return g_strconcat(start, "…", NULL);
}
