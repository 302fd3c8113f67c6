/* A face is known by its solid and by the way that it looks, so it stays the same face when its
 * brush is moved. */
#include "inspect/listed_faces.h"

static bool number_solids(listed_faces *l, const matcher *m, int list)
{
    for (size_t i = 0; i < m->levels[list].solids.count; i++) {
        uintptr_t address = (uintptr_t)solid_at(m, list, i)->brush;
        size_t first = list == FIRST ? i : partner_of(&m->solids, list, i);
        if (!table_set(&l->solid_numbers, BYTES_OF(address),
                       1 + (first == UNPAIRED ? m->levels[FIRST].solids.count + i : first)))
            return false;
    }
    return true;
}

bool listed_faces_begin(listed_faces *l, const matcher *m)
{
    for (int list = FIRST; list <= SECOND; list++)
        if (m->levels[list].map->format->game != MAPCONV_SOURCE)
            return true;
    for (int list = FIRST; list <= SECOND; list++)
        if (!side_index_build(&l->indexes[list], m->levels[list].map) ||
            (l->indexes[list].faces.count && !number_solids(l, m, list)))
            return false;
    return true;
}

bool hash_listed_faces(listed_faces *l, int list, const mapconv_entity *entity, slice ids,
                       uint64_t *hash)
{
    const double direction_steps = 1024;
    side_index *index = &l->indexes[list];
    bool ok = find_listed_faces(index, entity, ids);
    *hash = 0;
    for (size_t i = 0; i < index->found.count; i++) {
        uintptr_t address = (uintptr_t)index->found.items[i]->brush;
        plane p = {{0}};
        plane_through(index->found.items[i]->face->points, &p);
        *hash += hash_number(hash_word(0, table_get(&l->solid_numbers, BYTES_OF(address))),
                             round(rank_of(p.normal) * direction_steps));
    }
    return ok;
}

void put_place_of_listed(output *out, const listed_faces *l, int list)
{
    const double precision = 0.05;
    const side_index *index = &l->indexes[list];
    polygon p = index->found.count ? outline_of(index, index->found.items[0]) : (polygon){0};
    put(out, p.count ? "the face at " : "no face");
    if (p.count)
        put_vec3(out, vec3_tidy(polygon_centre(p), precision));
}

void listed_faces_free(listed_faces *l)
{
    for (int list = FIRST; list <= SECOND; list++)
        side_index_free(&l->indexes[list]);
    table_free(&l->solid_numbers);
}
