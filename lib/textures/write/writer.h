/* Writing a port's textures. The writer brings each picture to a size that the target accepts, and
 * the target's container encodes the pictures and saves them. */
#ifndef TEXTURES_WRITE_WRITER_H
#define TEXTURES_WRITE_WRITER_H

#include "textures/container.h"
#include "textures/write/palette.h"
#include "textures/write/resize.h"
#include "textures/write/save.h"

struct texture_to_write {
    slice name;          /* in the target */
    const texture *home; /* the texture that has the pictures; NULL to write a placeholder */
    unsigned meaning;
    uint32_t contents, flags; /* the bits that all the texture's faces have */
    bool is_tool;             /* several textures share the name, and the first is written */
    bool is_cutout, is_animated;
    bool is_seen; /* on a wall or a liquid, so that a change of size is worth reporting */
};

struct frame_to_write {
    const texture_to_write *texture;
    size_t index; /* among the home texture's frames */
    slice name;
    slice next; /* the name of the frame that follows; null text unless the frames form a cycle */
};

/* Set the first five members, zero the rest, and call texture_writer_begin. */
struct texture_writer {
    const texture_rules *rules;
    const mapconv_options *options;
    mapconv_report *report;
    slice stem;      /* the output's name without its extension, for the files of the whole map */
    name_set *names; /* gives further frames names that no texture has */

    const texture_container *container;
    palette *palette;
    table written; /* the frames' names, in lower case */
    output file;   /* the content that save_texture_file will save */
    /* What the container collects from all the textures, to save at the end. */
    output body, directory;
    output resized; /* for the report: the textures that have changed size, between commas */
    size_t picture_count;
    output scratch;
};

/* How a texture that has a picture is resized for a target with those rules. */
resizing resizing_of(const texture_rules *rules, const texture *t);

/* `colors` is the target's palette, which is needed only if the rules count colours. */
bool texture_writer_begin(texture_writer *w, const char *colors);
bool texture_writer_add(texture_writer *w, const texture_to_write *t);
bool texture_writer_finish(texture_writer *w);

/* Frees the writer. False if memory ran out while it was in use. */
bool texture_writer_close(texture_writer *w);

/* The remaining functions are for the containers. */

/* Passes a frame's picture to the container, unless a frame of that name has been written. */
bool write_frame(texture_writer *w, const frame_to_write *frame);

/* Writes only the frame that has the texture's name. */
bool write_still(texture_writer *w, const texture_to_write *t);

/* The names of an animation's frames, in the order in which they are shown. */
typedef struct frame_cycle {
    slice names[MOST_FRAMES];
    size_t count;
    texture_name storage[MOST_FRAMES]; /* holds the names after the first */
} frame_cycle;

/* Writes up to `most` frames, from the texture's own frame on, and gives their names in `cycle`. */
bool write_frame_cycle(texture_writer *w, const texture_to_write *t, size_t most,
                       frame_cycle *cycle);

/* Saves `w->file` in the folder for textures, as the three parts of a path in a row. */
bool save_texture_file(texture_writer *w, const char *folder, slice name, const char *ending,
                       overwrite_rule rule);

#endif
