/* Recognises an output by its five fields, of which the last two are numbers. The fields are
 * separated by commas, or by the escape character if one of them holds a comma. */
#include "games/connections.h"

#include "base/number.h"

bool is_connection(slice value)
{
    const size_t first_number = 3;
    const char *separator = text_has_any(value, "\x1b") ? "\x1b" : ",";
    size_t field = 0;
    for (const char *start = value.bytes, *at = start; value.length && at <= text_end(value);
         at++) {
        if (at < text_end(value) && *at != *separator)
            continue;
        if (field++ >= first_number && !number_parse(text_between(start, at), &(double){0}))
            return false;
        start = at + 1;
    }
    return field == first_number + 2 && (*separator == ',' || text_has_any(value, ","));
}
