/* Undoing what DarkRadiant changes by itself when it saves a map, which is no edit. */
#ifndef MATCH_DARKRADIANT_H
#define MATCH_DARKRADIANT_H

#include "model/entity.h"

/* Whether the map has Standard faces, and shows signs that DarkRadiant has written those. `given`
 * is the map that the editor opened. */
bool has_darkradiant_faces(const mapconv_map *saved, const mapconv_map *given);

/* Gives the saved map's entities the keys and places that another editor would have written. */
bool undo_darkradiant_keys(mapconv_map *saved, const mapconv_map *given);

/* The projection that the user meant for a face which DarkRadiant has saved with the projection
 * `saved`. The face's brush has been moved by `shift`. */
mapconv_projection unstretched(const mapconv_face *given, const mapconv_projection *saved,
                               vec3 shift);

#endif
