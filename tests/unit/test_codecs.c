// Frames and snapshots as bytes.
#include "protocol/frame_codec.h"
#include "protocol/snapshot_codec.h"
#include "support/simulation.h"

TEST(a_frame_has_the_bytes_that_the_protocol_page_shows) {
    static const uint8_t EXPECTED[] = {0x09, 0x78, 0x56, 0x34, 0x12, 0x09, 0x0F, 0x06, 0xAC, 0x02};
    Event events[] = {{EVENT_TURN, 2, .turn = TURN_LEFT},
                      {EVENT_TURN, 5, .turn = TURN_RIGHT},
                      {EVENT_FOOD, 0, .food = {300}}};
    Bytes stream = {0};
    frame_encode(&(Frame){events, COUNT_OF(events), 0, 0x12345678}, &stream);
    assert_int_equal(stream.size, sizeof EXPECTED);
    assert_memory_equal(stream.data, EXPECTED, sizeof EXPECTED);
    Frame frame = {0};
    for (size_t size = 0; size < stream.size; size++) {
        Reader part = reader_of(stream.data, size);
        assert_int_equal(frame_decode(&part, &frame), FRAME_INCOMPLETE);
        assert_int_equal(part.left, size);
    }
    frame_free(&frame);
    bytes_free(&stream);
}

static void play_stream(Match *match, Reader stream) {
    Frame frame = {0};
    while (frame_decode(&stream, &frame) == FRAME_DECODED && match_apply_frame(match, &frame)) {
    }
    frame_free(&frame);
}

// The sanitizers do half of the checking here.
TEST(a_snapshot_and_frames_give_the_match_and_damaged_ones_do_no_harm) {
    Space *space = stock_space("shift");
    Arena *arena =
        lone_arena(space, (RoomSettings){.bots = 12, .seats = 16, .round_seconds = 600}, 0);
    BotAi ai = {0};
    Bytes record = {0};
    for (int tick = 0; tick < 300; tick++) {
        if (tick == 200) {
            snapshot_encode(&arena->referee.match, &record);
        }
        arena_tick(arena, &ai, NULL);
        if (tick >= 200) {
            frame_encode(&arena->last_frame, &record);
        }
    }
    Random random = {5};
    int noticed = 0;
    for (int round = 0; round <= 2000; round++) {
        uint8_t *byte = record.data + random_below(&random, (int)record.size);
        uint8_t damage = round ? (uint8_t)(1 + random_below(&random, 255)) : 0;
        *byte ^= damage;
        Reader reader = reader_of(record.data, record.size);
        Match copy;
        bool same = snapshot_decode(&reader, space, &copy);
        if (same) {
            play_stream(&copy, reader);
            same = match_hash(&copy) == match_hash(&arena->referee.match);
            match_free(&copy);
        }
        assert_true(same || damage);
        noticed += !same;
        *byte ^= damage;
    }
    // Names, colours and counts of kills are not hashed.
    assert_at_most(1800, noticed);
    bytes_free(&record);
    bot_ai_free(&ai);
    arena_destroy(arena);
}

RUN_TESTS(cmocka_unit_test(a_frame_has_the_bytes_that_the_protocol_page_shows),
          cmocka_unit_test(a_snapshot_and_frames_give_the_match_and_damaged_ones_do_no_harm))
