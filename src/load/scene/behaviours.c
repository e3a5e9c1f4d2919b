#include "base/text.h"
#include "load/scene/scene_reader.h"
#include "load/values.h"

static Key read_key(Loader *loader, const Element *element, const char *name, const char *fallback)
{
    const Attribute *attribute = element_attribute(element, name);
    const char *wanted = attribute ? attribute->value : fallback;
    Key key = key_from_name(wanted);
    if (key != KEY_NONE) {
        loader->scene->uses_key[key] = true;
    } else if (attribute && *wanted) {
        g_autofree const char **names = key_names();
        g_autofree char *hint = text_suggestion(wanted, names);
        value_reject(loader->faults, attribute, "the name of a key%s", hint);
    }
    return key;
}

static void read_steer(Loader *loader, const Element *element, G_GNUC_UNUSED Node *node,
                       Behaviour *behaviour)
{
    behaviour->steer.speed = value_number(loader->faults, element, "speed", 0);
    behaviour->steer.keys[LEFT] = read_key(loader, element, "left", "Left");
    behaviour->steer.keys[RIGHT] = read_key(loader, element, "right", "Right");
    behaviour->steer.keys[UP] = read_key(loader, element, "up", "Up");
    behaviour->steer.keys[DOWN] = read_key(loader, element, "down", "Down");
}

static void read_move(Loader *loader, const Element *element, Node *node,
                      G_GNUC_UNUSED Behaviour *behaviour)
{
    scene_read_fields(loader, element, &node->written);
}

static const struct {
    const char *name;
    void (*read)(Loader *loader, const Element *element, Node *node, Behaviour *behaviour);
} READERS[BEHAVIOUR_KIND_COUNT] = {
    [BEHAVIOUR_STEER] = {"steer", read_steer},
    [BEHAVIOUR_MOVE] = {"move", read_move},
    [BEHAVIOUR_WRAP] = {"wrap", NULL},
};

static bool has_behaviour(const Node *node, BehaviourKind kind)
{
    for (size_t i = 0; i < node_behaviour_count(node); i++)
        if (node_behaviour(node, i)->kind == kind)
            return true;
    return false;
}

bool scene_read_behaviour(Loader *loader, const Element *element, Node *node)
{
    for (BehaviourKind kind = 0; kind < BEHAVIOUR_KIND_COUNT; kind++) {
        if (!element_is(element, READERS[kind].name))
            continue;
        if (has_behaviour(node, kind)) {
            faults_error(loader->faults, element->place, "this <%s> already has a <%s>",
                         node_kind_name(node->kind), element->name);
            return true;
        }
        Behaviour behaviour = {.kind = kind};
        if (READERS[kind].read)
            READERS[kind].read(loader, element, node, &behaviour);
        node_add_behaviour(node, &behaviour);
        return true;
    }
    return false;
}
