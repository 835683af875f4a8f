// Links to maps: that they hold everything, stay short, open for ever, and say what befell them.
#include "mapfile/map_link.h"
#include "mapfile/map_load.h"
#include "mapfile/map_packing.h"
#include "net/keys.h"
#include "support/fixtures.h"

#include <ctype.h>
#include <glob.h>
#include <zlib.h>

// docs/maps.md has this link too.
static const char SAMPLE[] = "#map=1l00lbADStuLJ4W29j0BHWD8yRcwn32U51MvHF4QH4V78wcKO0200000";

static Text hash_of(const Map *map) {
    Bytes text = {0};
    map_write_canonical(map, &text);
    Key hash = key_from_hash(text.data, text.size);
    bytes_free(&text);
    return text_of("%.8s", key_text(&hash).text);
}

static Text hash_in(const char *pasted) {
    Map map;
    Error error;
    if (!map_link_read(pasted, &map, &error)) {
        fail_msg("%s: %s", pasted, error.text);
    }
    Text hash = hash_of(&map);
    map_free(&map);
    return hash;
}

static MapLink checked_link(const Map *map) {
    MapLink link;
    assert_true(map_link_write(map, &link, &(Error){0}));
    assert_string_equal(hash_in(link.text).text, hash_of(map).text);
    for (const char *next = link.text + strlen("#map="); *next; next++) {
        assert_true(isalnum((unsigned char)*next));
    }
    return link;
}

static void assert_refused(const char *pasted, const char *cause) {
    Map map;
    Error error = {0};
    if (map_link_read(pasted, &map, &error) || !strstr(error.text, cause)) {
        fail_msg("'%.400s' is not refused as %s: %s", pasted, cause, error.text);
    }
}

// Players have these, so they must never be changed. Between them they have every key, every tile,
// both ways to store tiles and the dictionary's words. The hash is that in a quest's id.
TEST(links_of_version_1_open_as_the_same_maps) {
    static const struct {
        const char *link;
        const char *hash;
    } PINNED[] = {
        {"#map=1n00nq4kN4ZVVUJlR363jsBalzsc862WTcvI0uq3H8TqB2tblUY8090000", "2b474113"},
        {"#map=1l00lNFP6iNxf4VYhg0EhgMY0cKmNiGk6Qvy7WVEt1YMIPMMog2NC000", "c8658a0b"},
        {"#map="
         "1z201iPAbA0qdgikJjB7hB3SDTfMI30cPqJEYpp3DLH64uzLY6DaENvZFNYe5pzGzY1JaS2Gke0pH3FdtGzgV5PYY"
         "w0DdLbc6yMyQZKQb66Kr83ZUTdZ2o1QFewPVLBtECzylizUqnZ82QHenjtDDUq1QX5W2GZrm32NsWboF3rNc8uKCC"
         "ocQyL7DYINKLI000",
         "aa970b09"},
        {"#map=1l00lbADStuLJ4W29j0BHWD8yRcwn32U51MvHF4QH4V78wcKO0200000", "8263ab4c"},
        {"#map="
         "1I40M5kHOEtHpOgHKXv5j8iMGnhBY20TcVuqUQicOBZj9Ky3etAkAGAeySeqONL6tQvxUW3eHx9khm1v3DgvDJHKS"
         "nfv3prl6PqUwvOrULl5sJhwdZ4aio5iZ3S6HiYk4IZQXGIpRFw39wSHjXejLp2LcqbJblGnkt21wJho4KFs62NdK9"
         "ggqrOv9MnCA4AEaAt10S45lxQMOI2GpCkZQOKch83Z8jp1ub016Rpz9i12Zmg7W1RNeSVWiP1fDKB8iFO2L3mgSaU"
         "wHIRA900",
         "4742615f"},
    };
    for (int i = 0; i < COUNT_OF(PINNED); i++) {
        assert_string_equal(hash_in(PINNED[i].link).text, PINNED[i].hash);
    }
}

TEST(every_stock_map_comes_back_from_a_short_link) {
    for (MapKind kind = MAP_ARENA; kind <= MAP_QUEST; kind++) {
        glob_t files;
        assert_int_equal(
            glob(path_of("%s/*.map", map_stock_directory(kind).text).text, 0, NULL, &files), 0);
        for (size_t i = 0; i < files.gl_pathc; i++) {
            Map map;
            assert_true(map_load(files.gl_pathv[i], &map, NULL, &(Error){0}));
            bool is_small = map.width <= 12 && map.height <= 12;
            assert_at_most(strlen(checked_link(&map).text), is_small ? 299 : 800);
            map_free(&map);
        }
        globfree(&files);
    }
}

TEST(random_arenas_come_back) {
    Random random = {1};
    for (int i = 0; i < 200; i++) {
        Space *space = random_space(&random);
        checked_link(&space->map);
        space_destroy(space);
    }
}

// Each of the kinds of tile is as likely as any other, which leaves nothing to compress.
static Space *random_quest(Random *random, int width, int height, const char *keys) {
    static const char TILES[] = ".x=_*FTKPgcdbo%<>";
    Bytes text = {0};
    bytes_print(&text, "kind = quest\n%s[tiles]\n@+", keys);
    for (int cell = 2; cell < width * height; cell++) {
        bytes_print(&text, "%s%c", cell % width ? "" : "\n",
                    TILES[random_below(random, (int)strlen(TILES))]);
    }
    bytes_put_fixed(&text, 0, 1);
    Space *space = space_from_text((const char *)text.data);
    bytes_free(&text);
    return space;
}

TEST(quests_of_every_small_size_come_back) {
    Random random = {2};
    for (int size = 0; size < 100; size++) {
        Space *space = random_quest(&random, 3 + size % 10, 3 + size / 10, "name = Ünï 🐍 #=\n");
        checked_link(&space->map);
        space_destroy(space);
    }
}

TEST(a_crowded_quest_of_12_by_12_is_under_300_characters) {
    Random random = {3};
    size_t longest = 0;
    for (int i = 0; i < 200; i++) {
        Text keys = text_of("name = The Winding Cellar\nauthor = Maria Lopez\ntopology = %s\n"
                            "length = %d\npar = %d\n"
                            "hint = Try the blue door before you swallow anything at all.\n"
                            "portal = %d,10 W 9,%d N 2 mirror\nportal = 5,%d E 11,%d S\n",
                            TOPOLOGY_NAMES[i % TOPOLOGY_COUNT], 1 + i % 9, 1 + i, i % 12, i % 11,
                            i % 7, i % 5);
        Space *space = random_quest(&random, 12, 12, keys.text);
        longest = (size_t)max_int((int)longest, (int)strlen(checked_link(&space->map).text));
        space_destroy(space);
    }
    print_message("The longest has %zu characters.\n", longest);
    assert_at_most(longest, 299);
}

TEST(a_link_is_found_however_it_was_passed_on) {
    const char *digits = SAMPLE + strlen("#map=");
    const Text ways[] = {
        text_of("map=%s", digits),
        text_of("https://example.org/a/b?map=klein&view=retro%s", SAMPLE),
        text_of("Try this (http://example.org/%s).", SAMPLE),
        text_of("“%s”, she said", SAMPLE),
        text_of("[my map](<https://example.org/%s>)", SAMPLE),
        text_of("https%%3A%%2F%%2Fexample.org%%2F%%23map%%3d%s&from=mail", digits),
        text_of("> #ma\r\n> p=%.20s\r\n> %.9s%%20\u00a0\u200b%s\r\n> Bye", digits, digits + 20,
                digits + 29),
    };
    for (int i = 0; i < COUNT_OF(ways); i++) {
        assert_true(map_link_is_in(ways[i].text));
        assert_string_equal(hash_in(ways[i].text).text, hash_in(SAMPLE).text);
        assert_string_equal(map_link_alone(ways[i].text).text, SAMPLE);
    }
    assert_false(map_link_is_in("https://example.org/?map=klein#play"));
    assert_false(map_link_is_in("maps/klein.map"));
}

TEST(a_link_that_is_cut_at_any_length_says_so) {
    for (int length = 0; length < (int)strlen(SAMPLE); length++) {
        assert_refused(text_of("%.*s", length, SAMPLE).text, "cut short");
        assert_refused(text_of("(https://example.org/%.*s…).", length, SAMPLE).text, "cut short");
    }
}

TEST(a_link_with_any_one_character_changed_says_so) {
    // The version is the first after the equals sign.
    for (size_t place = strlen("#map=1"); place < strlen(SAMPLE) - 1; place++) {
        for (const char *other = "019AZaz-_"; *other; other++) {
            Text changed = text_of("%s", SAMPLE);
            changed.text[place] = *other;
            if (*other != SAMPLE[place]) {
                assert_refused(changed.text, "was changed");
            }
        }
    }
    assert_refused(text_of("#map=0%s", SAMPLE + strlen("#map=1")).text, "was changed");
}

TEST(a_link_from_a_later_version_says_so) {
    assert_refused("#map=2", "later version");
    assert_refused(text_of("#map=z%s", SAMPLE + strlen("#map=1")).text, "later version");
}

TEST(what_is_too_large_is_refused_both_ways) {
    // This head gives a length of 15,376.
    assert_refused("#map=100440000", "too large");
    char *pasted = alloc_zeroed(MAP_LINK_MOST_PASTED_BYTES + 2, 1);
    memset(pasted, ' ', MAP_LINK_MOST_PASTED_BYTES);
    memcpy(pasted, SAMPLE, sizeof SAMPLE - 1);
    assert_string_equal(hash_in(pasted).text, hash_in(SAMPLE).text);
    pasted[MAP_LINK_MOST_PASTED_BYTES] = ' ';
    assert_refused(pasted, "too large");
    free(pasted);

    Space *space = open_space(TOPOLOGY_TORUS, MAP_LARGEST_SIDE, MAP_LARGEST_SIDE, "");
    checked_link(&space->map);
    Random random = {4};
    for (Cell cell = 0; cell < 100000; cell++) {
        space->map.tiles[cell] = (uint8_t)random_below(&random, 2);
    }
    Error error;
    assert_false(map_link_write(&space->map, &(MapLink){0}, &error));
    assert_non_null(strstr(error.text, "too large for a link"));
    space_destroy(space);
}

static void assert_not_unpacked(const void *inflated, size_t size, const char *cause) {
    enum { ZLIB_HEAD = 2, ZLIB_TAIL = 4 };
    uint8_t packed[8192];
    uLongf packed_size = sizeof packed;
    assert_int_equal(compress(packed, &packed_size, inflated, size), Z_OK);
    Map map;
    Error error;
    assert_false(map_unpack((Payload){packed + ZLIB_HEAD, packed_size - ZLIB_HEAD - ZLIB_TAIL},
                            &map, &error));
    assert_non_null(strstr(error.text, cause));
}

TEST(a_whole_link_with_no_good_map_in_it_is_refused) {
    enum { BOMB_BYTES = 4 << 20 };
    void *bomb = alloc_zeroed(BOMB_BYTES, 1);
    assert_not_unpacked(bomb, BOMB_BYTES, "too large");
    free(bomb);
    assert_not_unpacked("name = A\n", 9, "holds no map");
    assert_not_unpacked("\0\3\3\1\1", 5, "holds no map");
    assert_not_unpacked("\0\3\3\1\1\1\1\x14\1\1\1\1", 12, "holds no map");
    assert_not_unpacked("\0\0\3", 3, "the grid is 0x0");
    assert_not_unpacked("name = \x1b[2J\n\0\3\3\1\1\1\1\1\1\1\1\1", 24, "control characters");
}

RUN_TESTS(cmocka_unit_test(links_of_version_1_open_as_the_same_maps),
          cmocka_unit_test(every_stock_map_comes_back_from_a_short_link),
          cmocka_unit_test(random_arenas_come_back),
          cmocka_unit_test(quests_of_every_small_size_come_back),
          cmocka_unit_test(a_crowded_quest_of_12_by_12_is_under_300_characters),
          cmocka_unit_test(a_link_is_found_however_it_was_passed_on),
          cmocka_unit_test(a_link_that_is_cut_at_any_length_says_so),
          cmocka_unit_test(a_link_with_any_one_character_changed_says_so),
          cmocka_unit_test(a_link_from_a_later_version_says_so),
          cmocka_unit_test(what_is_too_large_is_refused_both_ways),
          cmocka_unit_test(a_whole_link_with_no_good_map_in_it_is_refused))
