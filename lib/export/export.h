/* The formats that show a level, and cannot be read back. */
#ifndef EXPORT_EXPORT_H
#define EXPORT_EXPORT_H

#include "mapconv.h"

extern const mapconv_format glb_format, obj_format, png_format, pts_format;

#endif
