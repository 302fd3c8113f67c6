/* Brushes for a format that has demands: closed, with only the faces that touch them, and with the
 * plane points that will be read back. The steps are in their order for one brush. */
#ifndef CONVERT_BRUSHES_SOLIDS_H
#define CONVERT_BRUSHES_SOLIDS_H

#include "convert/fit/axes.h"

/* Zero it to start. */
typedef struct solid_fitter {
    face_list idle;          /* faces that have been taken out */
    ARRAY(size_t) positions; /* which they had */
    face_list written;       /* the others as the writer needs them, if a reader will change them */
    output comments;         /* notes of those, which count the faces as they were */
    bool is_turned;
} solid_fitter;

/* Sets `is_solid`, and if so takes out the idle faces. At home a brush stays as it was. */
bool make_solid(solid_fitter *s, mapconv_brush *brush, losses *l, scratch *m, bool *is_solid);

/* Gives the brush at hand the planes that its notes will be checked against. */
bool settle_planes(solid_fitter *s, mapconv_brush *brush, const losses *l, scratch *m);

/* `old` are its faces before that. A brush that `was_shifted` has notes of them already. */
bool carry_solid(solid_fitter *s, note_writer *n, const mapconv_brush *brush,
                 const mapconv_face *old, bool was_shifted);

/* Once all its other notes have been made. */
void finish_solid(solid_fitter *s, note_writer *n, mapconv_brush *brush);

bool solid_fitter_close(solid_fitter *s);

#endif
