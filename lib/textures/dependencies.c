/* Textures that are made of several images: by a shader, or as frames. */
#include "textures/search.h"
#include "textures/shader.h"

#define FRAME_MARKS "0123456789abcdefghij"

enum {
    LONGEST_FRAME_NAME = 64
};

texture *add_part(search *s, slice name, bool is_optional)
{
    size_t count = s->set->list.count;
    texture *t = textures_add(s->set, name, NOWHERE);
    if (t && s->set->list.count > count) {
        t->is_optional = is_optional;
        s->unfound += !is_optional;
    }
    return t;
}

static slice kept(search *s, slice text)
{
    return folders_join(&s->folders, text, (slice){0});
}

/* An image's extension is only a hint. */
static bool keep_image_name(search *s, slice *image, const char *ending)
{
    if (!image->length)
        return true;
    *image = folders_join(&s->folders, without_image_ending(*image), text_of(ending));
    return add_part(s, *image, false) != NULL;
}

/* The first of a name counts. */
static bool keep_shader(search *s, shader found)
{
    const texture *wanted = text_starts_like(found.name, "textures/")
                                ? textures_get(s->set, text_after(found.name, strlen("textures/")))
                                : NULL;
    size_t index = wanted ? (size_t)(wanted - s->set->list.items) : 0;
    if (!wanted || index >= s->wanted || wanted->shader)
        return true;
    bool ok = true;
    found.frame_count = found.frame_count && s->need != NEED_PIXELS ? 1 : found.frame_count;
    if (s->need != NEED_MEANINGS) {
        ok = keep_image_name(s, &found.editor_image, "") &&
             keep_image_name(s, &found.sizing_image, "") &&
             keep_image_name(s, &found.sky_box, "_up");
        for (size_t i = 0; ok && i < found.frame_count; i++)
            ok = keep_image_name(s, &found.frames[i], "");
    }
    texture *t = &s->set->list.items[index];
    t->file_meaning = (file_meaning){!s->game->textures.has_materials, found.meaning};
    t->shader = ok ? arena_copy(&s->folders.memory, &found, 1, sizeof found) : NULL;
    return t->shader != NULL;
}

/* Frees the file. */
static bool read_script(search *s, const fetched *file)
{
    slice script = blob_text(file->content);
    bool ok = true;
    shader found = {0};
    while (ok && take_shader(&script, &found))
        ok = keep_shader(s, found);
    if (ok && found.name.length)
        complain(s, file->path, ASKED_BY_SEARCH,
                 "its braces do not balance, so the rest of its shaders were not read");
    free(file->content.bytes);
    return ok;
}

static bool is_script_name(const search *s, slice name)
{
    return text_ends_like(name, s->game->textures.has_materials ? ".mtr" : ".shader");
}

static const char *scripts_folder(const search *s)
{
    return s->game->textures.has_materials ? "materials/" : "scripts/";
}

static bool read_loose_scripts(search *s, const root *r)
{
    listing top = folders_list(&s->folders, r->folder);
    for (size_t k = 0; k < top.count; k++) {
        if (!text_like(top.names[k], without_ending(text_of(scripts_folder(s)), "/")))
            continue;
        slice within = folders_join(&s->folders, top.names[k], text_of("/"));
        listing files = folders_list(&s->folders, folders_join(&s->folders, r->folder, within));
        for (size_t i = 0; i < files.count; i++) {
            slice name = is_script_name(s, files.names[i])
                             ? folders_join(&s->folders, within, files.names[i])
                             : (slice){0};
            slice path = folders_find(&s->folders, r->folder, name, STAY_INSIDE);
            fetched file;
            if (path.bytes &&
                !(fetch_path(s, path, ASKED_BY_SEARCH, &file) && read_script(s, &file)))
                return false;
        }
    }
    return true;
}

static bool read_packed_scripts(search *s, opened_pack *from)
{
    for (size_t i = 0; i < from->pack.members.count; i++) {
        const pack_member *member = &from->pack.members.items[i];
        fetched file;
        if (text_starts(member->name, scripts_folder(s)) && is_script_name(s, member->name) &&
            !(fetch_member(s, from, member, &file) && read_script(s, &file)))
            return false;
    }
    return true;
}

static bool read_scripts(search *s, root *r)
{
    bool ok = (r->file || read_loose_scripts(s, r)) && open_packs(s, r);
    for (size_t i = 0; ok && i < r->packs.count; i++)
        ok = read_packed_scripts(s, &r->packs.items[i]);
    return ok;
}

/* The place of its mark among FRAME_MARKS, or SIZE_MAX if it is no frame. */
static size_t frame_number(slice key)
{
    const char *mark =
        text_starts(key, "+") && key.length > 2 && key.length < LONGEST_FRAME_NAME && key.bytes[1]
            ? strchr(FRAME_MARKS, key.bytes[1])
            : NULL;
    return mark ? (size_t)(*mark >= 'a' ? *mark - 'a' + MOST_FRAMES : *mark - '0') : SIZE_MAX;
}

static slice frame_name(slice key, size_t number, char name[LONGEST_FRAME_NAME])
{
    memcpy(name, key.bytes, key.length);
    name[1] = FRAME_MARKS[number];
    return (slice){name, key.length};
}

bool add_parts(search *s)
{
    bool ok = true;
    for (size_t i = 0; ok && s->game->textures.container == CONTAINER_IMAGES && i < s->roots.count;
         i++)
        ok = read_scripts(s, &s->roots.items[i]);
    for (size_t i = 0; ok && s->need == NEED_PIXELS && i < s->wanted; i++) {
        slice key = s->set->list.items[i].key;
        for (size_t n = 0; ok && frame_number(key) != SIZE_MAX && n < strlen(FRAME_MARKS); n++)
            ok = add_part(s, kept(s, frame_name(key, n, (char[LONGEST_FRAME_NAME]){0})), true) !=
                 NULL;
    }
    return ok;
}

/* NULL unless it has been found. */
static const texture *part_named(search *s, slice name)
{
    const texture *t = name.length ? textures_get(s->set, name) : NULL;
    return t && t->found ? t : NULL;
}

typedef struct frame_list {
    bitmap frames[2 * MOST_FRAMES];
    animation whole;
} frame_list;

static bool add_frame(frame_list *list, size_t *count, const texture *part)
{
    if (!part || !part->pictures.count)
        return false;
    list->frames[list->whole.count + list->whole.switched_count] =
        part->pictures.frames[part->pictures.own];
    ++*count;
    return true;
}

/* A gap in the numbers would stop an engine, so a frame beyond one is left as a still. */
static void gather_by_marks(search *s, const texture *t, frame_list *list)
{
    size_t own = frame_number(t->key);
    for (size_t first = 0; first <= MOST_FRAMES; first += MOST_FRAMES) {
        size_t *count = first ? &list->whole.switched_count : &list->whole.count;
        while (*count < MOST_FRAMES &&
               add_frame(list, count,
                         part_named(
                             s, frame_name(t->key, first + *count, (char[LONGEST_FRAME_NAME]){0}))))
            continue;
    }
    bool is_switched = own >= MOST_FRAMES;
    list->whole.own = is_switched ? list->whole.count + own - MOST_FRAMES : own;
    if (own % MOST_FRAMES >= (is_switched ? list->whole.switched_count : list->whole.count))
        list->whole = (animation){0};
}

static void gather_frames(search *s, const texture *t, frame_list *list)
{
    size_t *count = &list->whole.count;
    for (size_t i = 0; t->shader && i < t->shader->frame_count; i++)
        add_frame(list, count, part_named(s, t->shader->frames[i]));
    if (t->next_frame.length) {
        const texture *next = t;
        while (*count < MOST_FRAMES && add_frame(list, count, next) &&
               (next = part_named(s, next->next_frame)) != t)
            continue;
    } else if (!t->shader && frame_number(t->key) != SIZE_MAX) {
        gather_by_marks(s, t, list);
    }
}

/* q3map2 counts texels by the editor's image, and the engine draws the first stage's. */
static void join_shader(search *s, texture *t)
{
    const shader *said = t->shader;
    const texture *editor = part_named(s, said->editor_image);
    const texture *own = t->found ? t : NULL;
    const texture *const candidates[] = {part_named(s, said->frames[0]),
                                         part_named(s, said->sky_box), editor, own};
    const texture *sized = editor ? editor : own ? own : part_named(s, said->sizing_image);
    t->width = sized ? sized->width : USUAL_TEXTURE_SIDE;
    t->height = sized ? sized->height : USUAL_TEXTURE_SIDE;
    for (size_t i = COUNT_OF(candidates); i--;) {
        if (!candidates[i])
            continue;
        t->image = candidates[i]->image;
        t->is_jpeg = candidates[i]->is_jpeg;
        t->pictures = candidates[i]->pictures;
        t->has_holes = candidates[i]->has_holes && said->is_cutout;
        t->found = true;
    }
}

/* Without a shader Quake III ignores alpha, and games with WADs have holes only under a name that
 * says so. */
static bool may_have_holes(const search *s, const texture *t)
{
    container_kind kind = s->game->textures.container;
    return kind == CONTAINER_IMAGES
               ? t->shader != NULL
               : (kind != CONTAINER_WAD2 && kind != CONTAINER_WAD3) || text_starts(t->key, "{");
}

static bool join_texture(search *s, texture *t)
{
    frame_list list = {0};
    if (t->shader && s->need != NEED_MEANINGS)
        join_shader(s, t);
    if (s->need != NEED_PIXELS)
        return true;
    t->has_holes = t->has_holes && may_have_holes(s, t);
    gather_frames(s, t, &list);
    size_t count = list.whole.count + list.whole.switched_count;
    if (count < 2)
        return true;
    t->pictures = list.whole;
    t->pictures.frames = arena_copy(&s->set->images, list.frames, count, sizeof *list.frames);
    return t->pictures.frames != NULL;
}

bool join_parts(search *s)
{
    texture_set *set = s->set;
    bool ok = true;
    for (size_t i = 0; ok && i < s->wanted; i++)
        ok = join_texture(s, &set->list.items[i]);
    for (size_t i = 0; i < set->list.count; i++) {
        texture *t = &set->list.items[i];
        t->shader = NULL;
        t->next_frame = (slice){0};
        table_entry *entry = i < s->wanted ? NULL : table_add(&set->numbers, t->key);
        if (entry)
            entry->value = 0;
    }
    set->list.count = s->wanted;
    return ok;
}
