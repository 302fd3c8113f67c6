/* Reading Quake III's shader scripts. Nothing is allocated, and the results point into the script.
 */
#ifndef TEXTURES_SHADER_H
#define TEXTURES_SHADER_H

#include "base/text.h"

enum {
    SHADER_MAX_FRAMES = 8
};

typedef struct shader {
    slice name;
    unsigned meaning;
    bool is_cutout;
    slice editor_image, sky_box;
    slice sizing_image; /* gives the size where neither the editor's image nor its name does */
    slice frames[SHADER_MAX_FRAMES]; /* the images of its first stage that has any */
    size_t frame_count;
} shader;

/* Takes the next one off a script. False at the end, or where the braces do not balance. */
bool take_shader(slice *script, shader *result);

#endif
