/* Matches globs without backtracking. The stars cut a glob into pieces of fixed length. The first
 * piece must match at the start of the name. The others are placed from the last one back, each as
 * late as it matches, which makes the stars greedy. */
#include "convert/rules/glob.h"

enum {
    MOST_PIECES = MAPCONV_MAX_RULE_BYTES + 1
};

typedef struct piece {
    const char *start;
    size_t length, at; /* how many bytes of the name the piece matches, and where */
} piece;

static bool is_escape(const char *at)
{
    return at[0] == '\\' && at[1];
}

static size_t cut_at_stars(const char *glob, piece pieces[MOST_PIECES])
{
    size_t count = 1;
    pieces[0] = (piece){glob};
    for (; *glob; glob += 1 + is_escape(glob)) {
        if (*glob == '*')
            pieces[count++] = (piece){glob + 1};
        else
            pieces[count - 1].length++;
    }
    return count;
}

static bool piece_matches(const piece *p, slice name)
{
    const char *glob = p->start;
    for (size_t i = 0; i < p->length; i++, glob += 1 + is_escape(glob))
        if (*glob != '?' && lower_case(glob[is_escape(glob)]) != lower_case(name.bytes[p->at + i]))
            return false;
    return true;
}

static bool place_pieces(piece *pieces, size_t count, slice name)
{
    size_t end = name.length;
    size_t start = pieces[0].length;
    if (start > end || (count == 1 && start < end) || !piece_matches(&pieces[0], name))
        return false;
    for (piece *p = pieces + count - 1; p > pieces; p--) {
        if (end - start < p->length)
            return false;
        for (p->at = end - p->length; !piece_matches(p, name); p->at--)
            if (p->at == start || p == pieces + count - 1)
                return false;
        end = p->at;
    }
    return true;
}

bool glob_matches(const char *glob, slice name)
{
    piece pieces[MOST_PIECES];
    return place_pieces(pieces, cut_at_stars(glob, pieces), name);
}

void put_replaced(output *out, const char *glob, slice name, const char *pattern)
{
    piece pieces[MOST_PIECES];
    size_t count = cut_at_stars(glob, pieces);
    place_pieces(pieces, count, name);
    for (const piece *next = pieces + 1; *pattern; pattern++) {
        if (*pattern != '*') {
            pattern += pattern[0] == '\\' && pattern[1] == '*';
            put_char(out, *pattern);
        } else if (next < pieces + count) {
            put_text(out, text_after(text_head(name, next->at), next[-1].at + next[-1].length));
            next++;
        }
    }
}
