// Replays: seeking, files cut short, and files that lie.
#include "replay/playback.h"
#include "replay/recording.h"
#include "support/simulation.h"

enum { FRAMES = 400 };

typedef struct {
    Bytes file;
    // After each count of frames.
    size_t sizes[FRAMES + 1];
    uint32_t hashes[FRAMES + 1];
} Recorded;

// The first turn from tick `lie_from` on is written down the wrong way. Returns its tick.
static Tick record(Recorded *recorded, Tick lie_from) {
    Space *space = stock_space("shift");
    Arena *arena =
        lone_arena(space, (RoomSettings){.bots = 6, .seats = 6, .round_seconds = 600}, 0);
    const Match *match = &arena->referee.match;
    BotAi ai = {0};
    Tick lie = 0;
    recorded->file = (Bytes){0};
    recording_add_header(&recorded->file, &arena->referee.match);
    recording_add_snapshot(&recorded->file, match, 3);
    for (int frames = 0; frames <= FRAMES; frames++) {
        recorded->sizes[frames] = recorded->file.size;
        recorded->hashes[frames] = match_hash(match);
        arena_tick(arena, &ai, NULL);
        Event *first = arena->last_frame.count ? arena->last_frame.events : NULL;
        if (!lie && match->world.tick >= lie_from && first && first->type == EVENT_TURN) {
            first->turn = turn_opposite(first->turn);
            lie = match->world.tick;
        }
        recording_add_frame(&recorded->file, &arena->last_frame);
    }
    recorded->file.size = recorded->sizes[FRAMES];
    recording_add_end(&recorded->file);
    bot_ai_free(&ai);
    arena_destroy(arena);
    return lie;
}

TEST(seeking_gives_the_match_as_it_was) {
    Recorded recorded;
    record(&recorded, INT32_MAX);
    Playback playback;
    Error error;
    assert_true(playback_open(&playback, &recorded.file, &error));
    assert_int_equal(playback.length, FRAMES);
    assert_int_equal(playback.ending, REPLAY_WHOLE);
    assert_int_equal(playback.seat, 3);
    Random random = {3};
    for (int round = 0; round < 100; round++) {
        int position = random_below(&random, FRAMES + 40) - 20;
        playback_seek(&playback, position);
        assert_int_equal(playback_step(&playback), position < FRAMES);
        assert_int_equal(match_hash(&playback.replica.match),
                         recorded.hashes[clamp_int(position + 1, 1, FRAMES)]);
    }
    playback_free(&playback);
}

TEST(a_file_cut_anywhere_plays_up_to_the_cut) {
    Recorded recorded;
    record(&recorded, INT32_MAX);
    int frames = 0;
    for (size_t size = 0; size < recorded.sizes[60]; size++) {
        frames += size == recorded.sizes[frames + 1];
        Bytes part = {0};
        bytes_append(&part, recorded.file.data, size);
        Playback playback;
        Error error;
        bool opened = playback_open(&playback, &part, &error);
        assert_int_equal(opened, size >= recorded.sizes[0]);
        if (opened) {
            assert_int_equal(playback.length, frames);
            assert_int_equal(playback.ending, REPLAY_CUT_SHORT);
        }
        playback_free(&playback);
    }
    bytes_free(&recorded.file);
}

TEST(the_first_tick_that_differs_is_found) {
    Recorded recorded;
    Tick lie = record(&recorded, 250);
    Playback playback;
    Error error;
    assert_true(playback_open(&playback, &recorded.file, &error));
    assert_int_equal(playback.ending, REPLAY_DIFFERS);
    assert_int_equal(playback.last_tick + 1, lie);
    playback_free(&playback);
}

TEST(a_damaged_length_is_not_taken_for_a_cut) {
    Recorded recorded;
    record(&recorded, INT32_MAX);
    recorded.file.data[recorded.sizes[FRAMES - 1] + 1] = 0x7F;
    Playback playback;
    Error error;
    assert_true(playback_open(&playback, &recorded.file, &error));
    assert_int_equal(playback.ending, REPLAY_DIFFERS);
    assert_int_equal(playback.length, FRAMES - 1);
    playback_free(&playback);
}

RUN_TESTS(cmocka_unit_test(seeking_gives_the_match_as_it_was),
          cmocka_unit_test(a_file_cut_anywhere_plays_up_to_the_cut),
          cmocka_unit_test(the_first_tick_that_differs_is_found),
          cmocka_unit_test(a_damaged_length_is_not_taken_for_a_cut))
