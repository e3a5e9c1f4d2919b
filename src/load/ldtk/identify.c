/* Tells LDtk's files from others by their content. */
#include "base/text.h"
#include "load/ldtk/ldtk.h"

static bool is_ldtk_json(const Element *root)
{
    return element_has_value(element_child(root, "__header__"), "fileType",
                             WORDS("LDtk Project JSON")) ||
           (element_has_any(root, WORDS("jsonVersion")) &&
            element_has_any(root, WORDS("defs", "worldLayout", "nextUid", "appBuildId"))) ||
           (element_has_any(element_child(root, "defs"), WORDS("tilesets")) &&
            element_has_any(root, WORDS("levels")));
}

Recognition ldtk_recognise(const Element *root, G_GNUC_UNUSED bool is_broken)
{
    if (!root->is_from_json || !is_ldtk_json(root))
        return (Recognition){FILE_OTHER};
    bool is_one_level = element_has_any(root, WORDS("layerInstances", "pxWid"));
    return (Recognition){is_one_level ? FILE_OF_A_PROJECT : FILE_LEVEL, .is_of_ldtk = true};
}

bool ldtk_claim_json(Document *document)
{
    Element *root = document->root;
    if (element_has_any(root, WORDS("defs")) && element_has_any(root, WORDS("levels")))
        root->name = "ldtk";
    else if (element_has_any(root, WORDS("layerInstances")) &&
             element_has_any(root, WORDS("pxWid")))
        root->name = "ldtkl";
    else
        return false;
    return true;
}
