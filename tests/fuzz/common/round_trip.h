/* What the fuzz targets of the map readers share. */
#ifndef TESTS_FUZZ_ROUND_TRIP_H
#define TESTS_FUZZ_ROUND_TRIP_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Reads the bytes, as that format unless it is NULL. If they are a map, it must come back from an
 * archive byte for byte, and from another format as the same map. Aborts if it does not. */
void round_trip(const uint8_t *data, size_t size, const char *format);

#endif
