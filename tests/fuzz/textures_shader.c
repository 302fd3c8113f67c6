/* Takes the input as a shader script. Every name that comes of it must lie within it. */
#include "textures/shader.h"

#include <stdint.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_within(slice part, slice whole)
{
    if (part.length && (part.bytes < whole.bytes || text_end(part) > text_end(whole)))
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const slice whole = {(const char *)data, size};
    slice script = whole;
    for (shader s; take_shader(&script, &s);) {
        check_within(s.name, whole);
        check_within(s.editor_image, whole);
        check_within(s.sky_box, whole);
        for (size_t i = 0; i < s.frame_count; i++)
            check_within(s.frames[i], whole);
    }
    return 0;
}
