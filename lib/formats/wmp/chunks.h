/* The chunks of a binary .wmp. A chunk has an id, a size, a fixed part, and then chunks of its
 * own. */
#ifndef FORMATS_WMP_CHUNKS_H
#define FORMATS_WMP_CHUNKS_H

#include "formats/binary.h"

typedef enum chunk_id {
    CHUNK_POSITION = 0x10001,
    CHUNK_ROTATION = 0x10003,
    CHUNK_SCALE = 0x10005,
    CHUNK_BOUNDS = 0x10009,

    CHUNK_COMMENT = 0x20101,
    CHUNK_KEYWORD = 0x20102,
    CHUNK_NAME = 0x20103,
    CHUNK_WAD = 0x20104,
    CHUNK_SCRIPT = 0x20105,
    CHUNK_PALETTE = 0x20106,
    CHUNK_FOLDER = 0x20107,
    CHUNK_MATERIAL = 0x20108,
    CHUNK_COLORS = 0x2010a,
    CHUNK_FILE = 0x2010b,
    CHUNK_ACTION = 0x2010c,
    CHUNK_PATH_NAME = 0x2010d,
    CHUNK_STRING = 0x2010f,

    CHUNK_VERTICES = 0x30201,
    CHUNK_VECTORS = 0x30205,
    CHUNK_UVS = 0x30207,
    CHUNK_PLACEMENT = 0x30209,
    CHUNK_SKILLS = 0x3020b,
    CHUNK_NODE_SKILLS = 0x3020d,
    CHUNK_EDGES = 0x3020f,
    CHUNK_POLYGONS = 0x30211,
    CHUNK_FACE = 0x30212,

    CHUNK_FOG = 0x40301,
    CHUNK_SUN_COLOR = 0x40302,
    CHUNK_AMBIENT_COLOR = 0x40303,
    CHUNK_UNUSED_COLOR = 0x40304,

    CHUNK_HEADER = 0x50401,
    CHUNK_SETTINGS = 0x50402,

    CHUNK_OBJECT = 0x60501,
    CHUNK_BLOCK = 0x60502, /* an object may hold one chunk from here to CHUNK_LAST_THING */
    CHUNK_LEVEL = 0x60504,
    CHUNK_START = 0x60506,
    CHUNK_LIGHT = 0x60507,
    CHUNK_SOUND = 0x60508,
    CHUNK_MODEL = 0x60509,
    CHUNK_PATH = 0x6050a,
    CHUNK_REGION = 0x6050b,
    CHUNK_LAST_THING = 0x6ffff,
} chunk_id;

enum {
    KIND_LONG_MAP_ENTITY = 0x345 /* WED turns objects of this kind by a quarter as it saves them */
};

/* Takes the next chunk off a row of chunks. False at the end, or after a fault. */
bool take_chunk(cursor *row, uint32_t *id, cursor *body);

/* Takes chunks off a row up to the next with that id. False if there is none. */
bool take_chunk_of(cursor *row, chunk_id id, cursor *body);

static inline bool find_chunk(cursor row, chunk_id id, cursor *body)
{
    return take_chunk_of(&row, id, body);
}

/* The string in the row's first chunk with that id. Null text if there is no such chunk, or its
 * string is empty or "ndef". */
slice string_of(cursor row, chunk_id id);
slice take_string(cursor *body);

/* Takes a double and rounds it to six decimals, as WED does when it hands a level to its
 * compiler. */
double take_number(cursor *c, const char *what);

#endif
