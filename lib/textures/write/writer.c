/* What writing textures is like in every container: resizing, placeholders for missing pictures,
 * layered skies, and the frames of animations. */
#include "textures/write/writer.h"

#include "games/meaning.h"

enum {
    SKY_SIDE = 128, /* pixels along each layer of a layered sky */
};

/* A game without layered skies gets only the back layer, which is the right half. */
static size_t first_column(const texture *t)
{
    return t->is_layered_sky ? t->pictures.frames->width / 2 : 0;
}

resizing resizing_of(const texture_rules *rules, const texture *t)
{
    const bitmap *own = &t->pictures.frames[t->pictures.own];
    dimensions size = {{(unsigned)(own->width - first_column(t)), (unsigned)own->height}};
    return resizing_for(size,
                        (size_limits){rules->side_step, texture_container_of(rules)->least_side,
                                      rules->most_pixels});
}

/* A tool or a sky gets one colour, and a missing wall is chequered so that it is noticed. */
static bitmap placeholder(unsigned meaning)
{
    bitmap image = {PLACEHOLDER_SIDE, PLACEHOLDER_SIDE,
                    malloc(sizeof(rgba) * PLACEHOLDER_SIDE * PLACEHOLDER_SIDE)};
    rgba color = meaning & MEANS_SKY    ? (rgba){96, 128, 176, 255}
                 : meaning & MEANS_CLIP ? (rgba){144, 64, 96, 255}
                                        : (rgba){144, 120, 64, 255};
    bool is_missing = meaning_is_drawn(meaning) && !(meaning & MEANS_SKY);
    for (size_t i = 0; image.pixels && i < image.width * image.height; i++) {
        uint8_t grey = is_in_first_square(i) ? 64 : 160;
        image.pixels[i] = is_missing ? (rgba){grey, grey, grey, 255} : color;
    }
    return image;
}

/* A sky with the picture as its back layer, and a clear front layer. Frees the picture. */
static bitmap layered_sky(bitmap back)
{
    const resizing layer = {{{SKY_SIDE, SKY_SIDE}}, {{2 * SKY_SIDE, SKY_SIDE}}};
    if (!back.pixels)
        return back;
    bitmap sky = resized(&back, 0, layer, false);
    for (size_t y = 0; sky.pixels && y < sky.height; y++)
        memset(sky.pixels + y * sky.width, 0, SKY_SIDE * sizeof(rgba));
    free(back.pixels);
    return sky;
}

static bitmap picture_of(const texture_writer *w, const frame_to_write *frame)
{
    const resizing both_layers = {{{2 * SKY_SIDE, SKY_SIDE}}, {{2 * SKY_SIDE, SKY_SIDE}}};
    const texture_to_write *t = frame->texture;
    const texture *home = t->home;
    bool is_layered = w->rules->layers_its_sky && t->meaning & MEANS_SKY;
    if (is_layered && home && home->is_layered_sky)
        return resized(home->pictures.frames, 0, both_layers, true);
    bitmap image = home ? resized(&home->pictures.frames[frame->index], first_column(home),
                                  resizing_of(w->rules, home), t->is_cutout && home->has_holes)
                        : placeholder(t->meaning);
    return is_layered ? layered_sky(image) : image;
}

/* The entry counts the frames of that name. NULL when memory has run out. */
static table_entry *written_entry(texture_writer *w, slice name)
{
    w->scratch.length = 0;
    put_lower_case(&w->scratch, name);
    return w->scratch.failed ? NULL : table_add(&w->written, output_text(&w->scratch));
}

bool write_frame(texture_writer *w, const frame_to_write *frame)
{
    table_entry *entry = written_entry(w, frame->name);
    if (!entry || entry->value++)
        return entry != NULL;
    bitmap image = picture_of(w, frame);
    bool ok = image.pixels && w->container->write_picture(w, frame, &image);
    free(image.pixels);
    w->picture_count++;
    return ok;
}

bool write_still(texture_writer *w, const texture_to_write *t)
{
    return write_frame(w, &(frame_to_write){t, t->home ? t->home->pictures.own : 0, t->name});
}

/* A name that must be cut keeps a hash of itself, since maps share a folder of textures. */
static bool name_further_frame(texture_writer *w, slice first, size_t number, texture_name *n)
{
    char suffix[32];
    size_t longest = w->rules->longest_name;
    snprintf(suffix, sizeof suffix, "_f%zu", number);
    if (first.length + strlen(suffix) > longest)
        snprintf(suffix, sizeof suffix, "_%04x_f%zu", (unsigned)(hash_text(0, first) & 0xffff),
                 number);
    *n = (texture_name){0};
    name_insert(n, 0, text_head(first, longest - strlen(suffix)));
    name_insert(n, n->length, text_of(suffix));
    return name_set_add_unique(w->names, n, longest, 0);
}

/* A cycle has no alternate frames, so it is made of whichever run holds the texture's own frame. */
bool write_frame_cycle(texture_writer *w, const texture_to_write *t, size_t most,
                       frame_cycle *cycle)
{
    *cycle = (frame_cycle){{t->name}, 1};
    if (!t->is_animated || !t->home)
        return write_still(w, t);
    const animation *a = &t->home->pictures;
    bool is_alternate = a->own >= a->count;
    size_t first = is_alternate ? a->count : 0;
    size_t length = is_alternate ? a->alternate_count : a->count;
    size_t count = cycle->count = length < most ? length : most;
    bool ok = true;
    for (size_t i = 1; ok && i < count; i++) {
        ok = name_further_frame(w, t->name, i, &cycle->storage[i]);
        cycle->names[i] = name_text(&cycle->storage[i]);
    }
    for (size_t i = 0; ok && i < count; i++)
        ok = write_frame(
            w, &(frame_to_write){t, first + (a->own - first + i) % length, cycle->names[i],
                                 count > 1 ? cycle->names[(i + 1) % count] : (slice){0}});
    return ok;
}

bool save_texture_file(texture_writer *w, const char *folder, slice name, const char *ending,
                       overwrite_rule rule)
{
    w->scratch.length = 0;
    put(&w->scratch, folder);
    put_text(&w->scratch, name);
    put(&w->scratch, ending);
    save_request request = {w->options->texture_dir, output_text(&w->scratch), rule,
                            w->options->force};
    return !w->scratch.failed && save_side_file(&request, &w->file, w->report);
}

bool texture_writer_begin(texture_writer *w, const char *colors)
{
    w->container = texture_container_of(w->rules);
    w->palette = malloc(sizeof *w->palette);
    if (w->palette && w->rules->colors)
        palette_fix(w->palette, colors, w->rules->colors);
    return w->palette != NULL;
}

static void list_if_resized(texture_writer *w, const texture *t)
{
    dimensions size = resizing_of(w->rules, t).whole;
    const bitmap *own = &t->pictures.frames[t->pictures.own];
    if (size.side[0] == own->width && size.side[1] == own->height)
        return;
    char line[2 * SHOWN_SIZE];
    snprintf(line, sizeof line, "%s'%s' to %u by %u", w->resized.length ? ", " : "", SHOWN(t->name),
             size.side[0], size.side[1]);
    put(&w->resized, line);
}

bool texture_writer_add(texture_writer *w, const texture_to_write *t)
{
    const table_entry *entry = written_entry(w, t->name);
    if (!entry)
        return false;
    if ((entry->value && t->is_tool) || (w->container->accepts && !w->container->accepts(t)))
        return true;
    if (t->home && t->is_seen)
        list_if_resized(w, t->home);
    return w->container->write_texture(w, t);
}

bool texture_writer_finish(texture_writer *w)
{
    return !w->container->finish || w->container->finish(w);
}

bool texture_writer_close(texture_writer *w)
{
    free(w->palette);
    table_free(&w->written);
    output *texts[] = {&w->file, &w->body, &w->directory, &w->resized, &w->scratch};
    bool ok = true;
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        ok = output_close(texts[i]) && ok;
    return ok;
}
