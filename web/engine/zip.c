/* Several results as one download. */
#include "bridge.h"

#include <minizip/zip.h>
#include <stdio.h>
#include <time.h>

enum {
    NAMES_ARE_UTF8 = 1 << 11, /* a bit of a zip entry's flags */
    MADE_BY_UNIX = 3 << 8,    /* otherwise unzip reads names in DOS's code page, despite the flag */
    REGULAR_FILE_MODE = 0100644,
    PIECE_BYTES = 1 << 16,
};

static zipFile zip;

bool bridge_open_zip(const char *path)
{
    zip = zipOpen(path, APPEND_STATUS_CREATE);
    return zip != NULL;
}

static bool open_entry(const char *name)
{
    time_t seconds = time(NULL);
    const struct tm *now = localtime(&seconds);
    zip_fileinfo info = {
        .tmz_date = {(uInt)now->tm_sec, (uInt)now->tm_min, (uInt)now->tm_hour, (uInt)now->tm_mday,
                     (uInt)now->tm_mon, (uInt)now->tm_year},
        .external_fa = (uLong)REGULAR_FILE_MODE << 16,
    };
    return zipOpenNewFileInZip4(zip, name, &info, NULL, 0, NULL, 0, NULL, Z_DEFLATED, Z_BEST_SPEED,
                                0, -MAX_WBITS, DEF_MEM_LEVEL, Z_DEFAULT_STRATEGY, NULL, 0,
                                MADE_BY_UNIX, NAMES_ARE_UTF8) == ZIP_OK;
}

static bool fill_entry(FILE *stream)
{
    char piece[PIECE_BYTES];
    for (size_t length; (length = fread(piece, 1, sizeof piece, stream));)
        if (zipWriteInFileInZip(zip, piece, (unsigned)length) != ZIP_OK)
            return false;
    return !ferror(stream) && zipCloseFileInZip(zip) == ZIP_OK;
}

bool bridge_add_to_zip(const char *name, const char *path)
{
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return false;
    bool ok = open_entry(name) && fill_entry(stream);
    fclose(stream);
    return ok;
}

bool bridge_close_zip(void)
{
    return zipClose(zip, NULL) == ZIP_OK;
}
