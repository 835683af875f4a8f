#include "mapfile/map_packing.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "mapfile/map_text.h"
#include "system/translate.h"

#include <assert.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

// Every link that has been sent depends on each byte of these two. The likeliest text is last,
// where it costs least to point to.
static const char LETTERS[] = ".x=_@*FSTKPgcdbo%+<>";
static const char DICTIONARY[] =
    "\nfield = sin(pi*x/cos(pi*y/ + (z/)^2\nthreshold = 0.\nrock = tiles\nscreen = \narch = "
    "\nrooms = \ngrey = \nview = first-person\nview = retro\nview = unfolded\nfolds = no"
    "\nmode = arena\nmode = survival\nmode = trails\nmode = territory\nkind = arena"
    "\ntopology = Untitled My first quest puzzle Little Garden Island Maze Castle Tower Cave "
    "Good luck! Can you find the Don't forget Remember that Watch out for Try to think about "
    "something nothing anything everything again always never between inside outside around "
    "there where when what which this they them then than will have does not but use make take "
    "north south east west left right top bottom middle corner yourself twice second other "
    "Klein bottle sphere torus projective plane mirrored world checkpoint trigger glass wall "
    "Leave Clear Push Pull pull Eat all the food before you Go through the portal across the seam "
    "long enough short only needs must cannot can come back from behind your own tail and head "
    "over the edge Fold after the fold every snake with one way round opens the door into the "
    "goal is not on the target. The box first. last. You are of the side to the "
    "\nedges = deadly\nlength = 1\npull = no\ncutting = yes\nhint = "
    "\nkind = quest\ntopology = projective\nedges = slide\nlength = "
    "\nkind = quest\ntopology = sphere\nedges = slide\nlength = "
    "\nkind = quest\ntopology = torus\nedges = slide\nlength = "
    "\nkind = quest\ntopology = klein\nedges = slide\nlength = "
    "\nkind = quest\ntopology = plane\nedges = slide\nlength = 3\npull = yes\nhint = "
    "\npull = yes\nauthor = \npar =  1 mirror\nportal =  1\nportal = "
    "version = 3\nname = version = 1\nname = The ";

enum { TILE_KINDS = sizeof LETTERS - 1, GROUP_TILES = 9, GROUP_BYTES = 5 };
// The largest grid and the most portals come to less than this.
enum { MOST_INFLATED_BYTES = 3 << 19 };

_Static_assert((int)TILE_KINDS == (int)TILE_COUNT, "a new tile needs a new version of links");

// The tiles are in a block of their own, since their bytes are nothing like those of text.
static void compress_both(const Bytes *keys, Payload tiles, Bytes *packed) {
    z_stream stream = {0};
    int status = deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, -MAX_WBITS, MAX_MEM_LEVEL,
                              Z_DEFAULT_STRATEGY);
    assert(status == Z_OK);
    deflateSetDictionary(&stream, (const Bytef *)DICTIONARY, sizeof DICTIONARY - 1);
    stream.avail_out =
        (uInt)(deflateBound(&stream, (uLong)keys->size) + deflateBound(&stream, (uLong)tiles.size));
    stream.next_out = bytes_extend(packed, stream.avail_out);
    stream.next_in = keys->data;
    stream.avail_in = (uInt)keys->size;
    if (tiles.size > 0) {
        deflate(&stream, Z_BLOCK);
        stream.next_in = tiles.data;
        stream.avail_in = (uInt)tiles.size;
    }
    status = deflate(&stream, Z_FINISH);
    assert(status == Z_STREAM_END);
    (void)status;
    packed->size = stream.total_out;
    deflateEnd(&stream);
}

static void put_tile_groups(const Map *map, Bytes *packed) {
    int count = map_cell_count(map);
    for (int first = 0; first < count; first += GROUP_TILES) {
        uint64_t group = 0;
        for (Cell cell = min_int(first + GROUP_TILES, count) - 1; cell >= first; cell--) {
            group = group * TILE_KINDS + map->tiles[cell];
        }
        bytes_put_fixed(packed, group, GROUP_BYTES);
    }
}

// Deflate's table of codes costs more than it saves on a small grid with no pattern. So the tiles
// are tried both inside the stream and after it.
void map_pack(const Map *map, Bytes *packed) {
    Bytes keys = {0};
    map_write_canonical(map, &keys);
    keys.size -= strlen("[tiles]\n") + (size_t)(map->width + 1) * (size_t)map->height;
    bytes_put_fixed(&keys, 0, 1);
    bytes_put_varint(&keys, (uint64_t)map->width);
    bytes_put_varint(&keys, (uint64_t)map->height);

    Bytes inside = {0};
    Bytes after = {0};
    compress_both(&keys, (Payload){map->tiles, (size_t)map_cell_count(map)}, &inside);
    compress_both(&keys, (Payload){0}, &after);
    put_tile_groups(map, &after);
    const Bytes *shorter = inside.size <= after.size ? &inside : &after;
    bytes_append(packed, shorter->data, shorter->size);
    bytes_free(&inside);
    bytes_free(&after);
    bytes_free(&keys);
}

// This moves the reader past the stream, and returns zlib's status.
static int decompress(Reader *packed, Bytes *inflated) {
    z_stream stream = {.next_in = packed->data,
                       .avail_in = (uInt)packed->left,
                       .next_out = bytes_extend(inflated, MOST_INFLATED_BYTES),
                       .avail_out = MOST_INFLATED_BYTES};
    inflateInit2(&stream, -MAX_WBITS);
    inflateSetDictionary(&stream, (const Bytef *)DICTIONARY, sizeof DICTIONARY - 1);
    int status = inflate(&stream, Z_FINISH);
    reader_take(packed, stream.total_in);
    inflated->size = stream.total_out;
    inflateEnd(&stream);
    return status;
}

// This returns false if the bytes are not laid out as map_pack lays them out.
static bool write_file(const Bytes *inflated, Reader *groups, Bytes *text) {
    Reader reader = reader_of(inflated->data, inflated->size);
    size_t keys_size = strnlen((const char *)inflated->data, inflated->size);
    reader_take(&reader, keys_size + 1);
    int width = reader_int(&reader, MAP_LARGEST_SIDE);
    int height = reader_int(&reader, MAP_LARGEST_SIDE);
    bytes_append(text, inflated->data, keys_size);
    bytes_print(text, "[tiles]\n");
    bool is_grouped = reader.left == 0;
    uint64_t group = 0;
    for (Cell cell = 0; cell < width * height; cell++) {
        if (!is_grouped) {
            group = (uint64_t)reader_int(&reader, TILE_KINDS - 1);
        } else if (cell % GROUP_TILES == 0) {
            group = reader_fixed(groups, GROUP_BYTES);
        }
        bytes_append(text, &LETTERS[group % TILE_KINDS], 1);
        group /= TILE_KINDS;
        if ((cell + 1) % width == 0) {
            bytes_append(text, "\n", 1);
        }
    }
    return reader_finished(&reader) && reader_finished(groups);
}

bool map_unpack(Payload packed, Map *map, Error *error) {
    Reader reader = reader_of(packed.data, packed.size);
    Bytes inflated = {0};
    Bytes text = {0};
    Error cause;
    bool good = false;
    *map = (Map){0};
    int status = decompress(&reader, &inflated);
    if (inflated.size == MOST_INFLATED_BYTES) {
        error_format(error, _("The map in this link is too large. A map is at most %dx%d."),
                     MAP_LARGEST_SIDE, MAP_LARGEST_SIDE);
    } else if (status != Z_STREAM_END || !write_file(&inflated, &reader, &text)) {
        error_format(error, _("This link holds no map. Snakefold did not make it."));
    } else if (!map_parse("map", text.data, text.size, map, NULL, &cause)) {
        error_format(error, _("The map in this link has an error:%s"), strchr(cause.text, ' '));
    } else {
        good = true;
    }
    bytes_free(&inflated);
    bytes_free(&text);
    return good;
}
