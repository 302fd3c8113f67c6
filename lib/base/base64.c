/* Each digit of base64 holds six bits, the highest first. */
#include "base/base64.h"

static const char digits[64] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void put_base64(output *out, slice bytes)
{
    uint32_t bits = 0;
    unsigned count = 0;
    for (size_t i = 0; i < bytes.length; i++) {
        bits = bits << 8 | (unsigned char)bytes.bytes[i];
        for (count += 8; count >= 6; count -= 6)
            put_char(out, digits[bits >> (count - 6) & 63]);
    }
    if (count)
        put_char(out, digits[bits << (6 - count) & 63]);
}

slice base64_decode(base64_reader *r, output *out, slice text)
{
    for (; text.length; text = text_after(text, 1)) {
        if (is_blank(*text.bytes) || *text.bytes == '=')
            continue;
        const char *digit = memchr(digits, *text.bytes, sizeof digits);
        if (!digit)
            break;
        r->bits = r->bits << 6 | (uint32_t)(digit - digits);
        r->bit_count += 6;
        if (r->bit_count >= 8) {
            r->bit_count -= 8;
            put_char(out, (char)(r->bits >> r->bit_count & 0xff));
        }
    }
    return text;
}
