/* What a converted file says of itself: its format, the home that its notes lead to, and the key
 * that names its original. */
#ifndef CONVERT_HEADER_H
#define CONVERT_HEADER_H

#include "convert/conversion.h"

/* Fails if the key is of a later revision than this release has. */
bool check_revision(const original_key *key, mapconv_report *report);

/* Sets the conversion's revision. A replay has its recipe's, and a port that stays in its game
 * keeps its own. */
bool choose_revision(conversion *c);

/* Steps of a conversion. */
bool write_format_header(const conversion *c);
bool write_notes_header(const conversion *c);
bool write_original_key(const conversion *c);

#endif
