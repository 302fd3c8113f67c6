#include "command.h"

#include <stdio.h>

static const char usage[] =
    "Usage: mapconv INPUT [-t FORMAT] [-o OUTPUT] [OPTION...]\n"
    "       mapconv -t FORMAT (-d FOLDER | --in-place) INPUT...\n"
    "       mapconv check FILE...    find what will break a compile or an editor\n"
    "       mapconv diff A B         say whether two files are the same level\n"
    "       mapconv info FILE...     give the format, counts, classes and textures\n"
    "       mapconv formats          list the formats\n"
    "\n"
    "Converts levels between the Quake-family .map dialects, Source's VMF, and\n"
    "GameStudio's $$M and .wmp; reads RMF and JMF; and archives them as XML. What the\n"
    "target cannot show is reported, and is carried in //mapconv comments for the way\n"
    "back.\n"
    "\n"
    "Examples:\n"
    "  mapconv e1m1.map -o 'e1m1.$$m'            the extension picks the format\n"
    "  mapconv 'house.$$M' -o house.map\n"
    "  mapconv e1m1.map -t valve -o e1m1-220.map upgrade to Valve 220\n"
    "  mapconv e1m1.map -o e1m1.xml.gz           archive; it restores byte for byte\n"
    "  mapconv -t valve -d out/ maps/*.map       many files\n"
    "  mapconv - -t quake2 <in.map >out.map      - is standard input\n"
    "\n";

static const char options[] =
    "Options:\n"
    "  -o, --output FILE    write here, compressed if it ends in .gz; without it, -t\n"
    "                       writes to standard output\n"
    "  -d, --directory FOLDER  write each input's result into this folder\n"
    "      --in-place       replace each input with its result\n"
    "  -t, --to FORMAT      a format, or 'valve' or 'standard' to keep the map's game,\n"
    "                       or 'map' to keep its dialect; add .gz to compress\n"
    "  -f, --from FORMAT    read the input as this, whatever its content suggests\n"
    "      --strict         write nothing if the target cannot show all of the map;\n"
    "                       with check, count warnings as errors\n"
    "      --no-notes       leave out the //mapconv comments, and so the way back\n"
    "      --original FILE  the map that the input was converted from, if an editor\n"
    "                       has dropped those comments\n"
    "      --repair         mend winding; drop needless planes and empty brushes\n"
    "      --resize FACTOR  multiply the level's size, with its textures locked\n"
    "      --integer-planes  write whole plane points, for id's and Valve's compilers\n"
    "      --skip-patches   make no thin brushes of curves that the target lacks\n"
    "      --report FILE    write the messages as JSON too\n"
    "      --json           print one line of JSON for each file, in place of text\n"
    "      --force          replace the input even if there is no way back, or\n"
    "                       its original, or another file that is in the way\n"
    "  -j, --jobs N         use N threads, and not one for each core\n"
    "  -v, --verbose        list repeated messages rather than count them\n"
    "  -h, --help           show this\n"
    "  -V, --version        show the version\n"
    "\n"
    "Textures, which go with a level to another game:\n"
    "      --textures PATH  a WAD, PAK, PK3 or folder to search; may be repeated\n"
    "      --no-textures    write the map alone\n"
    "      --texture-dir FOLDER  write them here, and not beside the output\n"
    "      --target-palette FILE  the palette of a Quake, Hexen II or Quake II target\n"
    "      --palette FILE   the palette for WAD2 and .wal textures\n"
    "      --texture-size WxH  the size of textures that are not found\n"
    "\n"
    "Entities, which become the other game's:\n"
    "      --keep-entities  leave their classes, keys and places as they are\n"
    "      --map-entities   in GameStudio, make each door, lift, button and train a\n"
    "                       level of its own, and each chain of corners a path\n"
    "      --rules FILE     your own rules for textures, classes and keys; within one\n"
    "                       game they edit the map\n"
    "\n"
    "For exports:\n"
    "      --scale UNITS    map units to the metre (32)\n"
    "      --keep-hidden    export clip, trigger and other faces that are not drawn\n"
    "      --collision      add a convex hull for each brush, named for Godot\n"
    "      --cull           leave out the world's buried faces\n"
    "\n"
    "For check:\n"
    "      --pointfile FILE  write the way out of a leak, as a .pts for an editor\n"
    "\n"
    "Exit status: 0 done, 1 the answer is no, 2 trouble.\n";

void print_help(void)
{
    fputs(usage, stdout);
    fputs(options, stdout);
}

static void print_row(const char *name, const char *dot, const char *extension, const char *use,
                      const char *title)
{
    printf("%-18s %s%-*s %-12s %s\n", name, dot, *dot ? 9 : 10, extension, use, title);
}

void print_formats(void)
{
    const mapconv_format *format;
    print_row("NAME", "", "EXTENSION", "USE", "WHAT IT IS");
    for (size_t i = 0; (format = mapconv_format_at(i)); i++)
        print_row(format->name, ".", format->extension,
                  !format->write ? "read"
                  : format->read ? "read, write"
                                 : "write",
                  format->title);
    print_row("valve", ".", "map", "write", "The map's own game, Valve 220");
    print_row("standard", ".", "map", "write", "The map's own game, Standard");
    print_row("map", ".", "map", "write", "The dialect that the map is in, or came from");
}
