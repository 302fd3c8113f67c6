/* Quake II's container, in which each texture is a .wal file. */
#ifndef TEXTURES_CONTAINERS_WAL_H
#define TEXTURES_CONTAINERS_WAL_H

#include "textures/container.h"

enum {
    WAL_NAME_BYTES = 32
};

extern const texture_container wal_container;

/* A .wal as it is read for a map of another game, to which Quake II's flags mean nothing. */
extern const texture_file_type wal_without_flags;

/* Points the picture into the file. False if the file is damaged. */
bool wal_picture(slice file, picture *p);

/* What a .wal says beside its picture. */
typedef struct wal_facts {
    slice next_frame;
    uint32_t flags, contents, value;
} wal_facts;

/* The file must be one that wal_picture accepts. */
wal_facts wal_facts_of(slice file);

#endif
