/* Making a map's entities into those that the target is to show. */
#ifndef CONVERT_ENTITIES_ENTITIES_H
#define CONVERT_ENTITIES_ENTITIES_H

#include "convert/losses.h"

/* `map` is the conversion's, or a sketch of it. It gets new entities, in the order of its old ones,
 * which stay as they were for the notes. Those that are added come last. Fills in their fates. What
 * depends on their brushes, and the rules for keys, are left for fitting. */
bool translate_entities(const conversion *c, mapconv_map *map);

/* Whether that goes by the tables of games/entities/. */
bool translates_entities(const conversion *c);

/* The name that the files of a GameStudio level's map entities start with, by the first that is
 * still named as it was made. Null text if none is. */
slice map_entity_prefix(const mapconv_map *map);

/* After translate_entities, for a target that has no layers to omit. The world stays, if only for
 * its keys. */
bool leave_out_omitted(losses *l, mapconv_entity *olds, size_t count);

#endif
