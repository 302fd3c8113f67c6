/* The table of the notes that this release writes. A released row must stay. */
#include "convert/notes/families.h"

/* The rows are searched in order, so the families that most brushes use come first. */
static const note_kind kinds[] = {
    {"looks", OF_BRUSH, read_face_surfaces, NEEDS_FACES},
    {"look", OF_MAP, read_surface},

    {"anchor", OF_BRUSH, read_anchor, NEEDS_LOCATION},
    {"mapping", OF_BRUSH, read_mapping, NEEDS_ALIGNMENTS},
    {"planes", OF_BRUSH, read_planes},
    {"points", OF_BRUSH, read_points},
    {"side", OF_BRUSH | OF_HIDDEN, read_side},
    {"mesh", OF_BRUSH, read_mesh},
    {"subdivided", OF_PATCH, read_subdivided},
    {"shifted", OF_ENTITY, read_shifted},

    {"entity", OF_ENTITY, read_entity},
    {"made", OF_ENTITY, read_made_entity},
    {"part", OF_ENTITY, read_part},
    {"made", OF_BRUSH, read_made_brush},
    {"owner", OF_BRUSH | OF_PATCH, read_owner},
    {"at", OF_BRUSH, read_position},

    {"hidden", OF_ENTITY, read_hidden},
    {"patch", OF_HIDDEN, read_patch},
    {"follows", OF_ENTITY, read_follows},
    {"slabs", OF_HIDDEN, read_slabs},
    {"slab", OF_BRUSH, read_slab},

    {"comment", OF_MAP | OF_ENTITY | OF_BRUSH | OF_HIDDEN, read_comment},
    {"trivia", OF_MAP | OF_ENTITY | OF_BRUSH | OF_PATCH, read_trivia},

    {"block", OF_BRUSH | OF_HIDDEN, read_block},
    {"plain", OF_BRUSH, read_plain_block},

    {"ported", OF_MAP, read_ported},
    {"texture", OF_MAP, read_texture},
    {"renamed", OF_MAP, read_renamed},
    {"tool", OF_MAP, read_tool},
    {"retextured", OF_MAP, read_retextured},
    {"size", OF_MAP, read_size},

    {NOTES_VERSION, OF_MAP, skip_header},
    {"lf", OF_MAP, read_lf},
    {"titled", OF_MAP, read_title},
    {0},
};

static bool take_checks(restorer *r, unsigned checks)
{
    restored_brush *b = r->subject.brush;
    if (checks & NEEDS_LOCATION)
        b->located = locate_brush(b->visible, r->map->format);
    return (!(checks & NEEDS_FACES) || take_face_checks(r, face_check)) &&
           (!(checks & NEEDS_ALIGNMENTS) || take_alignments(r));
}

const note_version current_version = {NOTES_VERSION, kinds, take_checks, .has_seals = true};
