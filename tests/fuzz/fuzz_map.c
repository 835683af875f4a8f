// Map files, links and what a link holds. A map that is accepted must survive being sent to a
// client, and being sent as a link.
#include "harness/script.h"
#include "mapfile/map_link.h"
#include "mapfile/map_packing.h"
#include "mapfile/map_text.h"

#include <assert.h>
#include <string.h>

// A changed link hardly ever passes its check, so what comes after that is also tried by itself.
static bool read_link(const uint8_t *data, size_t size, Map *map) {
    Bytes text = {0};
    bytes_append(&text, data, size);
    bytes_put_fixed(&text, 0, 1);
    bool good = map_link_read((const char *)text.data, map, &(Error){0}) ||
                map_unpack((Payload){data, size}, map, &(Error){0});
    bytes_free(&text);
    return good;
}

static void check_link(const Map *map, const Bytes *written) {
    MapLink link;
    if (!map_link_write(map, &link, &(Error){0})) {
        return;
    }
    Map linked;
    Bytes text = {0};
    bool read_back = map_link_read(link.text, &linked, &(Error){0});
    assert(read_back);
    map_write(&linked, &text);
    assert(text.size == written->size && memcmp(text.data, written->data, text.size) == 0);
    map_free(&linked);
    bytes_free(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Map map;
    MapWarnings warnings = {0};
    Error error;
    if (!map_parse("fuzz.map", data, size, &map, &warnings, &error) &&
        !read_link(data, size, &map)) {
        return 0;
    }
    Bytes first = {0};
    Bytes second = {0};
    map_write(&map, &first);
    check_link(&map, &first);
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
