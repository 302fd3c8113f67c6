/* The chunks of a binary file: an id, a size, a fixed part, and then chunks of their own. */
#ifndef FORMATS_WMP_CHUNKS_H
#define FORMATS_WMP_CHUNKS_H

#include "formats/binary.h"

typedef enum chunk_id {
    CHUNK_POSITION = 0x10001,
    CHUNK_ROTATION = 0x10003,
    CHUNK_SCALE = 0x10005,
    CHUNK_BOUNDS = 0x10009,

    CHUNK_NAME = 0x20103,
    CHUNK_WAD = 0x20104,
    CHUNK_SCRIPT = 0x20105,
    CHUNK_PALETTE = 0x20106,
    CHUNK_FOLDER = 0x20107,
    CHUNK_MATERIAL = 0x20108,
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

    CHUNK_SETTINGS = 0x50402,

    CHUNK_OBJECT = 0x60501,
    CHUNK_BLOCK = 0x60502, /* this and those after it are what an object may hold */
    CHUNK_LEVEL = 0x60504,
    CHUNK_START = 0x60506,
    CHUNK_LIGHT = 0x60507,
    CHUNK_SOUND = 0x60508,
    CHUNK_MODEL = 0x60509,
    CHUNK_PATH = 0x6050a,
    CHUNK_REGION = 0x6050b,
    CHUNK_LAST_THING = 0x6ffff,
} chunk_id;

/* Takes the next chunk off a row of them. False at the end, or after a fault. */
bool take_chunk(cursor *row, uint32_t *id, cursor *body);

/* The same for the next that has that id. */
bool take_chunk_of(cursor *row, chunk_id id, cursor *body);

static inline bool find_chunk(cursor row, chunk_id id, cursor *body)
{
    return take_chunk_of(&row, id, body);
}

/* The string of that chunk; null text if there is none, or it says nothing. */
slice string_of(cursor row, chunk_id id);
slice take_string(cursor *body);

/* WED's numbers were floats once, and it hands them on with six decimals. */
double take_number(cursor *c, const char *what);

#endif
