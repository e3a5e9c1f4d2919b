#include "load/ldtk/ldtk.h"

bool ldtk_read(Loader *loader, const Element *root, G_GNUC_UNUSED const char *level,
               G_GNUC_UNUSED Node *node)
{
    faults_error(loader->faults, root->place, "LDtk projects are not supported");
    return false;
}
