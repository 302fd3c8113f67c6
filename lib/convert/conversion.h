/* What is being converted, and between which formats. It is the same for all the steps. */
#ifndef CONVERT_CONVERSION_H
#define CONVERT_CONVERSION_H

#include "base/call.h"
#include "formats/syntax.h"
#include "model/entity.h"

typedef struct conversion {
    mapconv_map *map;
    const mapconv_format *source; /* what the map was read as */
    const mapconv_format *home;   /* where it first came from */
    const mapconv_format *target;
    const mapconv_options *options;
    mapconv_report *report;
    struct texture_plan *textures;
} conversion;

#endif
