/* Whether the textures that a game would draw can be found. */
#include "games/meaning.h"
#include "inspect/check/checker.h"

bool gather_textures(checker *c)
{
    const mapconv_brush *brush = c->brush;
    if (brush->patch && meaning_is_drawn(patch_meaning(c->entity, brush->patch)))
        return textures_add(&c->textures, brush->patch->texture, place_in_brush(c, NULL)) != NULL;
    unsigned meaning = brush_meaning(brush, c->class_meaning);
    for (size_t i = 0; i < brush->face_count; i++) {
        const mapconv_face *face = &brush->faces[i];
        if (meaning_is_drawn(face_meaning(face, meaning)) &&
            !textures_add(&c->textures, face->surface->texture, place_in_brush(c, face)))
            return false;
    }
    return true;
}

/* Each has a message of its own, since a count would not say which to fetch. */
bool check_textures(checker *c, const mapconv_options *options)
{
    if (!textures_find(&c->textures, c->map, options, NEED_SIZES, c->report))
        return false;
    for (size_t i = 0; i < c->textures.list.count; i++) {
        const texture *t = &c->textures.list.items[i];
        mapconv_message missing = {
            .severity = MAPCONV_WARNING, .code = "missing-texture", .place = t->place, .count = 1};
        if (texture_is_missing(t))
            report_add(c->report, missing, "the texture '%s' was not found", SHOWN(t->name));
    }
    return true;
}
