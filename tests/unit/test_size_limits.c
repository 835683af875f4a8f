// The sizes in docs/security.md: at each limit it works, and one past it is refused.
#include "mapfile/map_text.h"
#include "protocol/frame_codec.h"
#include "rules/quest.h"
#include "session/map_cache.h"
#include "support/fixtures.h"
#include "system/files.h"
#include "system/name.h"
#include "udp/datagram.h"

#include <fcntl.h>
#include <glob.h>
#include <sys/stat.h>
#include <unistd.h>

// Reliable sends of equal size, to peer 0.
static DatagramKind classify(uint8_t command, int count, int data_bytes) {
    Bytes datagram = {0};
    bytes_put_fixed(&datagram, 0, 2);
    for (int i = 0; i < count; i++) {
        bytes_append(&datagram,
                     (uint8_t[]){command, 0, 0, 0, (uint8_t)(data_bytes >> 8), (uint8_t)data_bytes},
                     6);
        memset(bytes_extend(&datagram, (size_t)data_bytes), 0, (size_t)data_bytes);
    }
    DatagramKind kind = datagram_classify((Payload){datagram.data, datagram.size}, &(int){0});
    bytes_free(&datagram);
    return kind;
}

TEST(datagrams) {
    enum { RELIABLE = 6, FRAGMENT = 8 };
    assert_int_equal(classify(RELIABLE, 1, 1400 - 8), DATAGRAM_FOR_PEER);
    assert_int_equal(classify(RELIABLE, 1, 1401 - 8), DATAGRAM_REFUSED);
    assert_int_equal(classify(RELIABLE, 32, 1), DATAGRAM_FOR_PEER);
    assert_int_equal(classify(RELIABLE, 33, 1), DATAGRAM_REFUSED);
    assert_int_equal(classify(FRAGMENT, 1, 18), DATAGRAM_REFUSED);
}

static bool frame_decodes(Event event, int count) {
    Frame frame = {0};
    for (int i = 0; i < count; i++) {
        frame_add(&frame, &event);
    }
    Bytes stream = {0};
    frame_encode(&frame, &stream);
    Reader reader = reader_of(stream.data, stream.size);
    bool decoded = frame_decode(&reader, &frame) == FRAME_DECODED;
    frame_free(&frame);
    bytes_free(&stream);
    return decoded;
}

TEST(events_in_a_frame) {
    static const struct {
        Event event;
        int most;
    } CASES[] = {{{EVENT_BOOST}, 65536},  {{EVENT_MOVE}, 8},   {{EVENT_REFUSED_MOVE}, 8},
                 {{EVENT_UNDO_MOVES}, 1}, {{EVENT_REWIND}, 1}, {{EVENT_ROUND_START}, 1},
                 {{EVENT_SHRINK}, 1}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        assert_true(frame_decodes(CASES[i].event, CASES[i].most));
        assert_false(frame_decodes(CASES[i].event, CASES[i].most + 1));
    }
}

static char *repeated(const char *start, const char *piece, int count) {
    Bytes text = {0};
    bytes_print(&text, "%s", start);
    for (int i = 0; i < count; i++) {
        bytes_print(&text, "%s", piece);
    }
    bytes_put_fixed(&text, 0, 1);
    return (char *)text.data;
}

TEST(names) {
    static const struct {
        const char *start;
        const char *piece;
        int most;
    } CASES[] = {{"", "a", 32}, {"", "🐍", 24}, {"x", "\u0316", 4}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        for (int extra = 0; extra < 2; extra++) {
            char *typed = repeated(CASES[i].start, CASES[i].piece, CASES[i].most + extra);
            char name[NAME_CAPACITY];
            assert_int_equal(name_tidy(typed, name, sizeof name, &(Error){0}), !extra);
            free(typed);
        }
    }
}

static bool message_decodes(uint8_t type, const char *text) {
    Bytes bytes = {0};
    bytes_put_fixed(&bytes, type, 1);
    bytes_put_varint(&bytes, strlen(text));
    bytes_append(&bytes, text, strlen(text));
    bool decoded = message_decode(bytes.data, bytes.size, &(Message){0});
    bytes_free(&bytes);
    return decoded;
}

TEST(chat_lines_and_quest_moves) {
    for (int extra = 0; extra < 2; extra++) {
        char *line = repeated("", "a", 240 + extra);
        assert_int_equal(message_decodes(MESSAGE_SAY, line), !extra);
        char *letters = repeated("", "N", 20000 + extra);
        MoveList moves = {0};
        assert_int_equal(moves_parse(letters, &moves, &(Error){0}), !extra);
        free(moves.items);
        free(letters);
        free(line);
    }
}

TEST(food_in_a_quest) {
    for (int extra = 0; extra < 2; extra++) {
        char *text =
            repeated(extra ? "kind = quest\n[tiles]\n@g*\n" : "kind = quest\n[tiles]\n@g\n",
                     "******<>\n", 4096 / 8);
        Map map;
        Error error = {0};
        assert_int_equal(map_parse("food", text, strlen(text), &map, NULL, &error), !extra);
        assert_int_equal(strstr(error.text, "at most 4096 pieces of food") != NULL, extra);
        map_free(&map);
        free(text);
    }
}

TEST(cached_maps) {
    Path folder = path_of("%s/snakefold-test-XXXXXX", P_tmpdir);
    assert_non_null(mkdtemp(folder.text));
    Path users_file = path_of("%s/notes.txt", folder.text);
    assert_true(file_create_whole(users_file.text, "", 0, &(Error){0}));
    assert_int_equal(utimensat(AT_FDCWD, users_file.text, (struct timespec[2]){0}, 0), 0);
    glob_t found;
    for (int count = 1; count <= 65; count++) {
        map_cache_write(folder.text, &(Key){{(uint8_t)count}}, &(Bytes){(uint8_t[]){0}, 1});
        assert_int_equal(glob(path_of("%s/*.map", folder.text).text, 0, NULL, &found), 0);
        assert_int_equal(found.gl_pathc, min_int(count, 64));
        for (size_t i = 0; count == 65 && i < found.gl_pathc; i++) {
            unlink(found.gl_pathv[i]);
        }
        globfree(&found);
    }
    assert_int_equal(unlink(users_file.text), 0);
    rmdir(folder.text);
}

RUN_TESTS(cmocka_unit_test(datagrams), cmocka_unit_test(events_in_a_frame), cmocka_unit_test(names),
          cmocka_unit_test(chat_lines_and_quest_moves), cmocka_unit_test(food_in_a_quest),
          cmocka_unit_test(cached_maps))
