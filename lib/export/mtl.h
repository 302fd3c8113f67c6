/* The materials of an OBJ: its .mtl, and an image file for each texture. */
#ifndef EXPORT_MTL_H
#define EXPORT_MTL_H

#include "export/model.h"

/* Map text as one word of an OBJ or an MTL, which differs for every text. */
void put_obj_word(output *out, slice text);

/* Its texture's name, and a number if an earlier one has that too. */
void put_material_name(output *out, const model *m, const material *which);

/* Adds them to the map's side files, and puts the line that names them in the OBJ. */
bool add_materials(output *obj, const mapconv_map *map, const model *m, mapconv_report *report);

#endif
