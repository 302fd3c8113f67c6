/* Taking a map's textures to another game. */
#ifndef CONVERT_TEXTURES_STEPS_H
#define CONVERT_TEXTURES_STEPS_H

#include "convert/notes/carry.h"
#include "convert/texture_plan.h"

/* What its worldspawn names as the file of its textures; null text if nothing. */
slice container_of(const mapconv_map *map);

/* Once the notes are restored: gives every face the name and the scale that it had at home. */
bool undo_port(const conversion *c);

/* Finds the textures, learns what their files say they mean, and decides whether they travel. It adds the sizes of those that do to the plan. */
bool plan_port(const conversion *c);

/* Before the faces are fitted: keeps each picture where it is on them, whatever its new size. */
bool follow_new_sizes(const conversion *c);

/* Once every face has its name: makes the notes, and writes the files. */
bool carry_textures(const conversion *c);
bool write_texture_files(const conversion *c);

#endif
