/* Groups and visgroups as TrenchBroom's groups and layers. There a whole group lies in one layer,
 * and only a layer can be left out of a compile. */
#ifndef FORMATS_HAMMER_LAYERS_H
#define FORMATS_HAMMER_LAYERS_H

#include "formats/hammer/document.h"

extern const loss_kind other_visgroups;

/* Gives the map the world, the layers, the groups and the entities, in that order. A layer or a
 * group keeps its id unless an earlier one has it. */
bool make_layers(document *d);

#endif
