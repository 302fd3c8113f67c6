#include "convert/play.h"

#include "geometry/vector.h"
#include "model/entity.h"

static const char *with_blanks(const char *text, size_t length, char from, char to)
{
    char *copy = format("%.*s", (int)length, text);
    for (char *at = copy; (at = strchr(at, from));)
        *at = to;
    return copy;
}

static const char *brush_of(const char *word)
{
    double n[6];
    const char *numbers = with_blanks(word + 1, strcspn(word + 1, "]"), ',', ' ');
    numbers = with_blanks(numbers, strlen(numbers), ':', ' ');
    assert_int_equal(numbers_parse(text_of(numbers), n, 6), 6);
    const char *texture = strchr(word, ']') + 1;
    return box_between((vec3){n[0], n[1], n[2]}, (vec3){n[3], n[4], n[5]},
                       format("%s 0 0 0 1 1", *texture ? texture : "t"));
}

static const char *entity_from(slice line)
{
    slice class = text_take_word(&line);
    const char *content = "";
    for (slice word; (word = text_take_word(&line)).length;) {
        const char *text = with_blanks(word.bytes, word.length, ',', ' ');
        int key = (int)strcspn(text, "=");
        content = *text == '[' ? format("%s%s", content, brush_of(text))
                               : format("%s\"%.*s\" \"%s\"\n", content, key, text, text + key + 1);
    }
    return entity_of(format("%.*s", (int)class.length, class.bytes), content);
}

const char *level_of(const char *lines)
{
    const char *text = text_starts(text_of(lines), "worldspawn") ? "" : world_with("");
    for (slice rest = text_of(lines); rest.length;)
        text = format("%s%s", text, entity_from(text_take_line(&rest)));
    return text;
}

static const char *line_of(const mapconv_entity *e)
{
    const char *line = "";
    for (const mapconv_pair *p = e->pairs; p < e->pairs + e->pair_count; p++)
        if (!text_is_among(p->key, "classname mapversion _mapconv"))
            line = format("%s %.*s=%s", line, (int)p->key.length, p->key.bytes,
                          with_blanks(p->value.bytes, p->value.length, ' ', ','));
    if (entity_is(e, "worldspawn") && !*line)
        return "";
    for (size_t i = 0; !entity_is(e, "worldspawn") && i < e->brush_count; i++) {
        box b = EMPTY_BOX;
        for (size_t f = 0; f < e->brushes[i].face_count; f++)
            b = box_around(b, e->brushes[i].faces[f].points, 3);
        slice name = e->brushes[i].faces->surface->texture;
        line = format("%s [%g,%g,%g:%g,%g,%g]%.*s", line, b.low.x, b.low.y, b.low.z, b.high.x,
                      b.high.y, b.high.z, text_is(name, "t") ? 0 : (int)name.length, name.bytes);
    }
    return format("%.*s%s\n", (int)entity_class(e).length, entity_class(e).bytes, line);
}

const char *lines_of(const char *text)
{
    mapconv_map *map = kept_map(mapconv_read(text, strlen(text), NULL, NULL));
    const char *lines = "";
    for (size_t i = 0; i < map->entity_count; i++)
        lines = format("%s%s", lines, line_of(&map->entities[i]));
    return lines;
}

const char *port_of(const char *lines, const char *from, const char *to, mapconv_options options)
{
    const char *text = level_of(lines);
    options.from = mapconv_find_format(from);
    const char *port = try_convert(text, to, &options);
    assert_non_null(port);
    assert_string_equal(lines_of(convert(port, from)), lines_of(text));
    assert_null(message("stale-note"));
    return try_convert(text, to, &options);
}

const char *said(const char *code)
{
    const char *texts = "";
    for (size_t i = 0; i < report.message_count; i++)
        if (strcmp(report.messages[i].code, code) == 0)
            texts = format("%s%s\n", texts, report.messages[i].text);
    return texts;
}
