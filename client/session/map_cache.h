// These are maps that servers have sent, kept by their hash. Losing any of it costs only a
// download, so nothing here is an error.
#pragma once

#include "base/bytes.h"
#include "net/keys.h"

enum { MAP_CACHE_MOST_MAPS = 64 };

// This returns false unless the cached text has the right hash. The caller frees `text` either way.
bool map_cache_read(const char *directory, const Key *hash, Bytes *text);
// This makes room by forgetting the map that was used longest ago.
void map_cache_write(const char *directory, const Key *hash, const Bytes *text);
