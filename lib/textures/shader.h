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
    slice sizing_image; /* gives the size if no editor image and no image of that name exists */
    slice frames[SHADER_MAX_FRAMES]; /* the images of the first stage that has any */
    size_t frame_count;
} shader;

/* Takes the next shader off the front of a script. False at the end, or where the braces do not
 * balance; in that case the result has a name. */
bool take_shader(slice *script, shader *result);

#endif
