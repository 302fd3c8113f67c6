/* The private side of a map: its memory, and what it remembers of its source. */
#ifndef MODEL_MAP_H
#define MODEL_MAP_H

#include "base/array.h"
#include "base/file.h"
#include "base/hash.h"
#include "geometry/bezier.h"
#include "geometry/projection.h"
#include "model/loss.h"
#include "model/surface.h"

enum {
    RECENT_AXES = 1 << 14,
};

/* What has become of a map since it was read. */
typedef struct map_history {
    bool edited;    /* so its source no longer says what it is */
    bool converted; /* so it is fit for writing, and must be read again for anything else */
    bool repaired;
    double resized;       /* by the latest factor that has acted on it, or 0 */
    uint32_t rules;       /* the check of the latest that have acted on it, or 0 */
    bool spoilt;          /* a conversion has failed halfway */
    bool unseen;          /* as in a report, of the latest conversion */
    bool no_way_back;     /* likewise, of any */
    bool needs_notes;     /* the latest conversion has carried something in them */
    size_t latest_entity; /* that an edit has been in */
} map_history;

struct mapconv_store {
    arena arena; /* owns map->source too */
    surface_set surfaces;
    table capacities; /* of the arrays that map_make_room has made, by address */
    const vec3 *recent_axes[RECENT_AXES]; /* by hash, so that faces can share them */
    const char *newline;                  /* the source's, for the lines that are added */
    bool has_notes;                       /* the source has //mapconv lines */
    bool was_packed;                      /* with gzip */
    bool mixed;                           /* its faces have more than one form */
    bool is_mended;                       /* it has been read from a mended copy of its source */
    bool recognised; /* its text shows its format, which need not have been asked for */
    map_history history;
    reading_loss reading_losses[MOST_READING_LOSSES];
    const char *path;                    /* of the file that it was loaded from, or NULL */
    const struct original_key *original; /* that has stood in for its notes, or NULL */
};

/* Bits of mapconv_source.changed. Those below CHANGED_ALL are for faces. */
enum {
    CHANGED_POINTS = 1 << 0,
    CHANGED_TEXTURE = 1 << 1,
    CHANGED_AXES = 1 << 2,   /* or the form */
    CHANGED_OFFSET = 1 << 3, /* and the next bit, for V */
    CHANGED_ROTATION = 1 << 5,
    CHANGED_SCALE = 1 << 6, /* and the next bit */
    CHANGED_NUMBERS = 1 << 8,
    CHANGED_ALL = 1 << 9,
    FIRST_FREE_BIT = 1 << 10, /* the model keeps the bits from here on, and never reads them */
};

typedef ARRAY(mapconv_entity) entity_list;
typedef ARRAY(mapconv_brush) brush_list;
typedef ARRAY(mapconv_face) face_list;
typedef ARRAY(mapconv_pair) pair_list;

/* An empty map that takes over the source, even when it returns NULL. */
mapconv_map *map_create(blob source);

static inline arena *map_arena(mapconv_map *map)
{
    return &map->store->arena;
}

size_t map_brush_count(const mapconv_map *map);

/* Exchanges the contents of two maps, and frees the second. */
void map_replace(mapconv_map *map, mapconv_map *by);

/* Notes the file that the map came from, unless the path is NULL. */
static inline bool map_keep_path(mapconv_map *map, const char *path)
{
    map->store->path = path ? arena_text(map_arena(map), text_of(path)).bytes : NULL;
    return map->store->path || !path;
}

/* Copies a scratch array into the map, and points `to` and `to_count` at the copy. */
#define map_keep(map, list, to, to_count)                                                          \
    ((to) = arena_copy(map_arena(map), (list)->items, (list)->count, sizeof *(list)->items),       \
     (to_count) = (to) ? (list)->count : 0, (to) != NULL)

/* An array of the map's, or a copy of it, that has room for one more item; NULL when memory has run
 * out. Adding one after another takes linear time. */
void *map_make_room(mapconv_map *map, void *items, size_t count, size_t size);

/* Moves the brushes into the map, as the entity's, and leaves the list empty. */
bool map_take_brushes(mapconv_map *map, brush_list *list, mapconv_entity *entity);

/* A lasting copy, or NULL. */
const vec3 *map_keep_axes(mapconv_map *map, const vec3 axes[2]);
const mapconv_mesh *map_keep_mesh(mapconv_map *map, const mapconv_mesh *mesh, size_t face_count);

/* Points the mesh at copies of its arrays. */
bool mesh_keep(arena *a, mapconv_mesh *mesh, size_t face_count);

/* These note in the face's source which parts of its text no longer hold. */
bool face_set_projection(mapconv_map *map, mapconv_face *face, const draft *to);
void face_set_surface(mapconv_face *face, const mapconv_surface *to);
void face_set_points(mapconv_face *face, const vec3 points[3]);

/* Multiplies its texels along U and V, or divides them to go `back`. Brush primitives have none. */
bool face_scale_texels(mapconv_map *map, mapconv_face *face, const double factors[2], bool back);

/* Its controls must last. */
bool brush_set_patch(mapconv_map *map, mapconv_brush *brush, const mapconv_patch *patch);

/* Makes it a patchDef3 with those two counts, or a patchDef2 if they are NULL. */
bool patch_set_subdivisions(mapconv_map *map, mapconv_brush *brush, const double counts[2]);

bool patch_set_texture(mapconv_map *map, mapconv_brush *brush, slice name);

/* Moves the faces, and their textures with them. */
bool brush_shift(mapconv_map *map, mapconv_brush *brush, vec3 by);

/* Reverses the face, and leaves its texture where it is. */
void face_turn(mapconv_face *face);

mapconv_place entity_place(const mapconv_map *map, const mapconv_entity *entity);
mapconv_place brush_place(const mapconv_map *map, const mapconv_entity *entity,
                          const mapconv_brush *brush);
mapconv_place face_place(const mapconv_map *map, const mapconv_entity *entity,
                         const mapconv_brush *brush, const mapconv_face *face);

#endif
