/* Brush primitives count in texture repeats, and every other form in texels. */
#include "convert/fitter.h"
#include "model/trivia.h"

enum {
    MOST_NAMED = 12
};

typedef struct sizer {
    fitter *fitter;
    table unknown;
    output names; /* of the first of those */
    mapconv_place place;
} sizer;

static bool add_unknown(sizer *s, const mapconv_face *face)
{
    table_entry *entry = table_add(&s->unknown, face->surface->texture);
    if (entry && !entry->value++ && s->unknown.count <= MOST_NAMED) {
        if (s->unknown.count == 1)
            s->place = place_at_hand(s->fitter, face);
        put(&s->names, s->unknown.count > 1 ? ", " : "");
        put(&s->names, SHOWN(face->surface->texture));
    }
    return entry != NULL;
}

static bool convert_face(sizer *s, mapconv_face *face)
{
    const unsigned *size = s->fitter->options->texture_size;
    if (!size[0] || !size[1])
        return add_unknown(s, face);
    mapconv_mapping mapping = mapconv_face_mapping(face);
    draft d;
    if (face->projection.form == MAPCONV_PRIMITIVES) {
        mapping = mapping_scaled(mapping, size[0], size[1]);
        d = vectors_of(&mapping);
    } else {
        mapping = mapping_scaled(mapping, 1.0 / size[0], 1.0 / size[1]);
        d = primitives_of(&mapping, face->points);
    }
    return face_set_projection(s->fitter->map, face, &d);
}

static bool convert_brush(sizer *s, mapconv_brush *brush)
{
    bool wanted = s->fitter->target->form == MAPCONV_PRIMITIVES;
    s->fitter->brush = brush;
    for (size_t i = 0; i < brush->face_count; i++)
        if ((brush->faces[i].projection.form == MAPCONV_PRIMITIVES) != wanted &&
            !convert_face(s, &brush->faces[i]))
            return false;
    if (!brush->patch && text_contains_like(source_body(&brush->open), "brushDef") != wanted)
        brush->open.changed = brush->close.changed = CHANGED_ALL;
    return true;
}

bool fit_primitives(fitter *f)
{
    const mapconv_map *map = f->map;
    if (f->source->form != MAPCONV_PRIMITIVES && f->target->form != MAPCONV_PRIMITIVES &&
        !map->store->mixed && !map->store->has_notes)
        return true;
    sizer s = {.fitter = f};
    bool ok = true;
    for (size_t e = 0; ok && e < map->entity_count; e++) {
        f->entity = &map->entities[e];
        for (size_t b = 0; ok && b < f->entity->brush_count; b++)
            ok = convert_brush(&s, &f->entity->brushes[b]);
    }
    put_char(&s.names, '\0');
    if (ok && s.unknown.count && !s.names.failed)
        ok = report_fail(f->report, s.place, "texture-size",
                         "brush primitives cannot be converted without the size of each texture; "
                         "say where they are with --textures, or give --texture-size: %s%s",
                         s.names.bytes, s.unknown.count > MOST_NAMED ? " and more" : "");
    table_free(&s.unknown);
    return output_close(&s.names) && ok;
}
