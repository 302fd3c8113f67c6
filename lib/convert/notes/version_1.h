/* Reading the notes of version 1, which mapconv 0.1.0 wrote. */
#ifndef CONVERT_NOTES_VERSION_1_H
#define CONVERT_NOTES_VERSION_1_H

#include "convert/conversion.h"

extern const struct note_version version_1;

/* The step after back-translation that corrects the texture axes of a map with such notes. */
bool correct_version_1_axes(const conversion *c);

#endif
