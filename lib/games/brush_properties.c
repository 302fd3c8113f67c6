/* Works out sealing and opacity from a brush's meaning, its game's flag rows and its entity's
 * keys. */
#include "games/brush_properties.h"

#include "games/meaning.h"

static bool has_flag(const mapconv_surface *surface, const flag_rule *rule)
{
    return (surface_bits(surface, rule->number) & rule->bits) == rule->bits;
}

static bool is_porous(const mapconv_surface *surface)
{
    for (const flag_rule *rule = rules_for(surface)->flags; surface->number_count && rule->bits;
         rule++)
        if (rule->is_porous && has_flag(surface, rule))
            return true;
    return false;
}

solidity solidity_of(const mapconv_brush *brush, unsigned class_meaning, unsigned meaning)
{
    bool is_apart = brush->patch || class_meaning & MEANS_MODEL ||
                    meaning & (MEANS_SUBSTANCE | MEANS_HINT | MEANS_PASSABLE);
    for (size_t i = 0; !is_apart && i < brush->face_count; i++)
        is_apart = is_porous(brush->faces[i].surface);
    return is_apart ? NOT_SOLID : meaning & MEANS_DETAIL ? SOLID_DETAIL : SOLID_WALL;
}

/* The opacity that Quake's "alpha" key gives, or a blending "rendermode" of Half-Life or Source. */
static double entity_opacity(const mapconv_entity *entity)
{
    const double full_amount = 255;
    double alpha = entity_number(entity, "alpha", 0);
    if (text_is_among(mapconv_value(entity, "rendermode"), "1 2 3 5"))
        return number_tidy(greater(0, entity_number(entity, "renderamt", 0) / full_amount), 1e-3);
    return alpha > 0 ? alpha : 1;
}

/* Quake's teleporters are water, but cannot be seen through. */
double face_opacity(const mapconv_entity *entity, const mapconv_surface *surface, unsigned meaning)
{
    const double of_water = 0.6;
    for (const flag_rule *rule = rules_for(surface)->flags; surface->number_count && rule->bits;
         rule++)
        if (rule->opacity > 0 && has_flag(surface, rule))
            return rule->opacity;
    double own = lesser(entity_opacity(entity), 1);
    bool is_water = meaning & MEANS_WATER && !text_starts_like(surface->texture, "*tele");
    return own == 1 && is_water ? of_water : own;
}

const mapconv_brush *origin_brush_of(const mapconv_entity *entity)
{
    for (size_t i = 0; i < entity->brush_count; i++)
        if (brush_meaning(&entity->brushes[i], 0) & MEANS_ORIGIN)
            return &entity->brushes[i];
    return NULL;
}

bool find_pivot(const mapconv_entity *entity, mesher *m, vec3 *pivot)
{
    const mapconv_brush *brush = entity_is(entity, "worldspawn") ? NULL : origin_brush_of(entity);
    meshing result = brush ? make_polygons(m, brush->faces, brush->face_count) : MESH_EMPTY;
    *pivot = has_volume(result)
                 ? box_centre(box_around(EMPTY_BOX, m->mesh.vertices, m->mesh.vertex_count))
                 : origin_of(entity);
    return result != MESH_NO_MEMORY;
}
