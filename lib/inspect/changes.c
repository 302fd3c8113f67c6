/* Merging changes that say the same, and putting each into words from a table of patterns. */
#include "inspect/changes.h"

#include "base/number.h"
#include "base/output.h"

enum {
    RECENT = 8,       /* the most changes between two that are counted as one */
    SHOWN_VALUE = 160 /* bytes */
};

/* Which changes of one kind are merged. */
typedef enum scope {
    ALONE,
    OF_BRUSH,  /* one change stands for the pieces of a block */
    OF_FACES,  /* one change counts the faces of a brush */
    OF_BRUSHES /* one change counts the brushes of an entity */
} scope;

/* In a pattern, S is the subject, A and B are the values, M is the shift and T is the texels. */
static const struct {
    const char *code, *pattern;
    scope scope;
} kinds[] = {
    [MAPCONV_ENTITY_REMOVED] = {"entity-removed", "entity 'S' removed", ALONE},
    [MAPCONV_ENTITY_ADDED] = {"entity-added", "entity 'S' added", ALONE},
    [MAPCONV_KEY_REMOVED] = {"key-removed", "key 'S' removed, which was 'A'", ALONE},
    [MAPCONV_KEY_ADDED] = {"key-added", "key 'S' added, as 'B'", ALONE},
    [MAPCONV_KEY_CHANGED] = {"key-changed", "key 'S' changed from 'A' to 'B'", ALONE},
    [MAPCONV_BRUSH_REMOVED] = {"brush-removed", "S removed", OF_BRUSH},
    [MAPCONV_BRUSH_ADDED] = {"brush-added", "S added", OF_BRUSH},
    [MAPCONV_BRUSH_MOVED] = {"brush-moved", "S moved by M", OF_BRUSH},
    [MAPCONV_BRUSH_RESHAPED] = {"brush-reshaped", "S reshaped", OF_BRUSH},
    [MAPCONV_BRUSH_INVERTED] = {"brush-inverted", "S turned inside out", OF_BRUSH},
    [MAPCONV_BRUSH_RIGHTED] = {"brush-righted", "S turned the right way out", OF_BRUSH},
    [MAPCONV_BRUSH_REGROUPED] = {"brush-regrouped", "S regrouped from 'A' into 'B'", OF_BRUSHES},
    [MAPCONV_TEXTURE_CHANGED] = {"texture-changed", "texture changed from 'A' to 'B'", OF_FACES},
    [MAPCONV_TEXTURE_SLID] = {"texture-slid", "texture 'S' slid by T", OF_FACES},
    [MAPCONV_FLAGS_CHANGED] = {"flags-changed", "flags of 'S' changed from A to B", OF_FACES},
};

typedef struct owned_diff {
    mapconv_diff diff; /* first, since callers hold its address */
    change_list list;
} owned_diff;

static bool says_the_same(const mapconv_change *a, const mapconv_change *b)
{
    scope within = kinds[a->kind].scope;
    bool same = within != ALONE && a->kind == b->kind && text_equal(a->subject, b->subject);
    for (int i = 0; i < 2; i++)
        same = same && a->places[i].entity == b->places[i].entity &&
               (within == OF_BRUSHES || a->places[i].brush == b->places[i].brush) &&
               text_equal(a->values[i], b->values[i]);
    return same;
}

void change_add(change_list *list, mapconv_change change)
{
    for (size_t back = 1; back <= RECENT && back <= list->changes.count; back++) {
        mapconv_change *earlier = &list->changes.items[list->changes.count - back];
        if (says_the_same(earlier, &change)) {
            change.count = earlier->count + (kinds[change.kind].scope != OF_BRUSH);
            if (change.texels > earlier->texels)
                *earlier = change;
            earlier->count = change.count;
            return;
        }
    }
    change.count = 1;
    list->failed |= !array_push(&list->changes, change);
}

static void put_shown(output *out, slice text)
{
    put(out, mapconv_printable(text, (char[SHOWN_VALUE]){0}, SHOWN_VALUE));
}

static void put_field(output *out, const mapconv_change *change, char letter)
{
    if (letter == 'S') {
        put_shown(out, change->subject);
    } else if (letter == 'A' || letter == 'B') {
        put_shown(out, change->values[letter - 'A']);
    } else if (letter == 'M') {
        put_vec3(out, change->shift);
    } else if (letter == 'T') {
        put(out, change->estimated ? "an estimated " : "");
        put_number(out, change->texels);
        put(out, change->texels == 1 ? " texel" : " texels");
    } else {
        put_char(out, letter);
    }
}

static void put_change(output *out, const mapconv_change *change)
{
    for (const char *letter = kinds[change->kind].pattern; *letter; letter++)
        put_field(out, change, *letter);
    if (change->count > 1) {
        bool faces = kinds[change->kind].scope == OF_FACES;
        put(out, faces ? ", on " : ", with ");
        put_count(out, faces ? change->count : change->count - 1);
        put(out, faces ? " faces" : " more");
    }
}

static bool put_in_words(change_list *list)
{
    output line = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < list->changes.count; i++) {
        mapconv_change *change = &list->changes.items[i];
        line.length = 0;
        put_change(&line, change);
        change->code = kinds[change->kind].code;
        change->text = arena_text(&list->arena, output_text(&line)).bytes;
        ok = change->text != NULL;
    }
    return output_close(&line) && ok;
}

static void change_list_free(change_list *list)
{
    free(list->changes.items);
    arena_free(&list->arena);
}

mapconv_diff *changes_finish(change_list *list)
{
    owned_diff *result = !list->failed && put_in_words(list) ? malloc(sizeof *result) : NULL;
    if (!result) {
        change_list_free(list);
        return NULL;
    }
    *result = (owned_diff){{list->changes.items, list->changes.count}, *list};
    return &result->diff;
}

void mapconv_diff_free(mapconv_diff *diff)
{
    if (diff)
        change_list_free(&((owned_diff *)diff)->list);
    free(diff);
}
