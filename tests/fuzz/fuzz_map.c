// Map files. One that is accepted must survive being sent to a client.
#include "harness/script.h"
#include "mapfile/map_text.h"

#include <assert.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Map map;
    MapWarnings warnings = {0};
    Error error;
    if (!map_parse("fuzz.map", data, size, &map, &warnings, &error)) {
        return 0;
    }
    Bytes first = {0};
    Bytes second = {0};
    map_write(&map, &first);
    space_destroy(space_create(&map));
    bool read_back = map_parse("other", first.data, first.size, &map, NULL, &error);
    assert(read_back);
    map_write(&map, &second);
    assert(first.size == second.size && memcmp(first.data, second.data, first.size) == 0);
    map_free(&map);
    bytes_free(&first);
    bytes_free(&second);
    return 0;
}
