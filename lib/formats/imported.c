/* Finds an imported format's row for a game. */
#include "formats/imported.h"

#include "model/surface.h"

static const imported_game *row_for(const mapconv_format *format, mapconv_game game)
{
    const imported_game *rows = syntax_of(format)->imported_games;
    for (const imported_game *row = rows; row->home; row++)
        if (row->format.game == game)
            return row;
    return rows;
}

void imported_set_game(mapconv_map *map, mapconv_game game)
{
    map->format = &row_for(map->format, game)->format;
    map_set_game(map, map->format->game);
}

const char *imported_home_name(const mapconv_format *format)
{
    return row_for(format, format->game)->home;
}
