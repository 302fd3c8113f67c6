/* Two walks over the text: one finds the unusual layouts, which stand first so that any element can
 * be deleted, and one writes the elements. */
#include "base/hash.h"
#include "formats/archive/view.h"
#include "formats/archive/xml.h"
#include "formats/syntax.h"
#include "formats/text/outline.h"

#include <libxml/parser.h>
#include <libxml/xmlwriter.h>

enum {
    /* Enough for a key and a value at their limit. libxml2 reads back ten million bytes a value. */
    LONGEST_ELEMENT = 7 * MAPCONV_MAX_TOKEN_BYTES,
    CHUNK_BYTES = 54 * 1000, /* a thousand lines of base64 */
};

typedef struct archiver {
    xmlTextWriterPtr xml;
    output out;
    mapconv_report *report;
    table layout_numbers; /* from 1 */
    ARRAY(slice) layouts;
    uint32_t view_check;
    bool failed;
} archiver;

static const xmlChar *xml_text(const char *text)
{
    return (const xmlChar *)text;
}

/* libxml2 would print a failure, so it is never told of one. */
static int pass_on(void *context, const char *bytes, int length)
{
    put_text(context, (slice){bytes, (size_t)length});
    return length;
}

static void start(archiver *a, const char *name)
{
    a->failed |= xmlTextWriterStartElement(a->xml, xml_text(name)) < 0;
}

static void end(archiver *a)
{
    a->failed |= xmlTextWriterEndElement(a->xml) < 0;
}

static void set(archiver *a, const char *name, const char *value)
{
    a->failed |= xmlTextWriterWriteAttribute(a->xml, xml_text(name), xml_text(value)) < 0;
}

static void set_count(archiver *a, const char *name, size_t count)
{
    char text[NUMBER_SIZE];
    *number_print((double)count, text) = '\0';
    set(a, name, text);
}

static bool find_layout(void *context, const piece *p)
{
    archiver *a = context;
    if (!p->layout.bytes)
        return true;
    table_entry *entry = table_add(&a->layout_numbers, p->layout);
    if (!entry || entry->value)
        return entry != NULL;
    entry->value = a->layout_numbers.count;
    return array_push(&a->layouts, entry->key);
}

static bool write_piece(void *context, const piece *p)
{
    archiver *a = context;
    if (p->length > LONGEST_ELEMENT)
        return report_fail(
            a->report, NOWHERE, "too-large",
            "a <%s>, with the blanks before it, is over the archive's limit of %d bytes",
            p->element->name, LONGEST_ELEMENT);
    bool has_tag = p->kind != PIECE_CLOSE || p->layout.bytes;
    if (has_tag)
        start(a, p->kind == PIECE_CLOSE ? "end" : p->element->name);
    for (size_t i = 0; p->element->attributes[i].name; i++)
        if (p->values[i])
            set(a, p->element->attributes[i].name, p->values[i]);
    if (p->layout.bytes)
        set_count(a, "layout", table_get(&a->layout_numbers, p->layout));
    if (has_tag && p->kind != PIECE_OPEN)
        end(a);
    if (p->kind == PIECE_CLOSE)
        end(a);
    return !a->failed && !a->out.failed;
}

static void set_check(archiver *a, const char *name, uint32_t check)
{
    char text[16];
    snprintf(text, sizeof text, "%08x", (unsigned)check);
    set(a, name, text);
}

static bool write_tag(void *context, const tag *t)
{
    archiver *a = context;
    a->view_check = view_check(a->view_check, t);
    if (t)
        start(a, t->name);
    else
        end(a);
    for (size_t i = 0; t && i < t->attribute_count; i++)
        set(a, t->attributes[i].name, t->attributes[i].value.bytes);
    return !a->failed && !a->out.failed;
}

static bool write_bytes(archiver *a, const mapconv_map *map)
{
    start(a, "view");
    if (!walk_view(map, (tag_handler){write_tag, a}))
        return false;
    end(a);
    start(a, "source");
    set_check(a, "view", a->view_check);
    for (slice rest = map->source; rest.length && !a->out.failed;) {
        slice chunk = text_head(rest, CHUNK_BYTES);
        start(a, "bytes");
        a->failed |= xmlTextWriterWriteBase64(a->xml, chunk.bytes, 0, (int)chunk.length) < 0;
        end(a);
        rest = text_after(rest, chunk.length);
    }
    return true;
}

/* A grammar walks only text that is sound. */
static bool is_taken_apart(const mapconv_map *map)
{
    return syntax_of(map->format)->grammar && !map->store->is_mended;
}

static void write_start(archiver *a, const mapconv_map *map)
{
    a->failed = xmlTextWriterSetIndent(a->xml, 1) < 0 ||
                xmlTextWriterStartDocument(a->xml, NULL, "UTF-8", NULL) < 0;
    start(a, map_element.name);
    set(a, "version", ARCHIVE_VERSION);
    set(a, "format", map->format->name);
    set_count(a, "size", map->source.length);
    set_check(a, "crc32", archive_checksum(map->source));
    if (is_taken_apart(map) && strcmp(map->store->newline, "\n") != 0)
        set(a, "newline", newline_name(map->store->newline));
    for (size_t i = 0; i < a->layouts.count; i++) {
        start(a, "layout");
        set_count(a, "id", i + 1);
        set(a, "text", a->layouts.items[i].bytes);
        end(a);
    }
}

static bool write_archive(archiver *a, const mapconv_map *map)
{
    xmlInitParser();
    xmlOutputBufferPtr buffer = xmlOutputBufferCreateIO(pass_on, NULL, &a->out, NULL);
    a->xml = buffer ? xmlNewTextWriter(buffer) : NULL;
    if (!a->xml) {
        xmlOutputBufferClose(buffer);
        return false;
    }
    write_start(a, map);
    bool ok = (is_taken_apart(map) ? outline_walk(map, (piece_handler){write_piece, a, true})
                                   : write_bytes(a, map)) &&
              xmlTextWriterEndDocument(a->xml) >= 0;
    xmlFreeTextWriter(a->xml);
    return ok && !a->failed;
}

bool xml_write(mapconv_map *map, const mapconv_options *options, const mapconv_sink *sink,
               mapconv_report *report)
{
    (void)options;
    if (!can_be_archived(map->format))
        return report_fail(report, NOWHERE, "unwritable",
                           "only a built-in format can be archived; convert it to one first");
    archiver a = {.out.sink = sink, .report = report};
    bool ok =
        (!is_taken_apart(map) || outline_walk(map, (piece_handler){find_layout, &a, false})) &&
        write_archive(&a, map);
    table_free(&a.layout_numbers);
    free(a.layouts.items);
    return output_close(&a.out) && ok;
}
