/* Writing Quake III's images and shaders, and the palette that a $$M names. */
#ifndef TEXTURES_WRITE_LOOSE_H
#define TEXTURES_WRITE_LOOSE_H

#include "textures/picture.h"

/* From the bottom up, since the engine ignores the bit that says otherwise. */
void put_tga(output *out, const bitmap *image);

/* True-colour textures do not use its colours, so it has only greys. */
void put_grey_pcx(output *out);

typedef struct shader_sketch {
    slice name; /* as on a face; like the frames, a plain file name */
    unsigned meaning;
    bool is_cutout;
    const slice *frames; /* the first is also the editor's image */
    size_t frame_count;
} shader_sketch;

/* Nothing, for a plain wall. */
void put_shader(output *out, const shader_sketch *s);

#endif
