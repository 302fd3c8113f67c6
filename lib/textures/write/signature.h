/* The signature is the last line of each texture file that mapconv writes. It has two hashes: the
 * signer, which stands for the map that the file was written for, and a check that shows whether
 * the file has been changed since. No game reads past a file's pictures, and in a shader script the
 * line is a comment. */
#ifndef TEXTURES_WRITE_SIGNATURE_H
#define TEXTURES_WRITE_SIGNATURE_H

#include "base/output.h"

/* The signer for a map with that file name, less its extension. A signer is never 0. */
uint32_t signer_of_stem(slice stem);

void put_signature(output *file, uint32_t signer);

/* If the file is just as mapconv wrote it, takes the signature off its end and returns the signer.
 * Otherwise returns 0. */
uint32_t take_signature(slice *file);

#endif
