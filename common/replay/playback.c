#include "replay/playback.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "replay/recording.h"
#include "system/files.h"
#include "system/translate.h"

#include <stdlib.h>
#include <string.h>

// Past the budget, seeking plays on from the last checkpoint that there was room for.
enum { CHECKPOINT_FRAMES = 10 * TICKS_PER_SECOND, CHECKPOINT_BUDGET_BYTES = 64 << 20 };

typedef enum { READ_FRAME, READ_SNAPSHOT, READ_END, READ_CUT, READ_WRONG } ReadResult;

static ReadResult read_snapshot(Playback *playback, Reader *reader) {
    bool size_is_whole = reader->left >= 4;
    size_t size = (size_t)reader_varint(reader, DOCUMENT_MOST_BYTES);
    if (reader->failed || size > reader->left) {
        return reader->failed && size_is_whole ? READ_WRONG : READ_CUT;
    }
    Reader body = reader_of(reader_take(reader, size), size);
    int seat = reader_int(&body, WORLD_MOST_SNAKES) - 1;
    if (!replica_load_snapshot(&playback->replica, &body)) {
        return READ_WRONG;
    }
    playback->seat = seat < playback->replica.match.world.snake_capacity ? seat : SNAKE_NONE;
    return READ_SNAPSHOT;
}

static ReadResult read_record(Playback *playback, Reader *reader) {
    Replica *replica = &playback->replica;
    if (reader->left == 0) {
        return READ_END;
    }
    if (reader->left < strlen(REPLAY_END_MARK) &&
        memcmp(reader->data, REPLAY_END_MARK, reader->left) == 0) {
        return READ_CUT;
    }
    uint64_t kind = reader_fixed(reader, 1);
    if (kind == RECORD_SNAPSHOT) {
        return read_snapshot(playback, reader);
    }
    if (kind != RECORD_FRAME || !replica->has_match) {
        return READ_WRONG;
    }
    FrameResult result = frame_decode(reader, &replica->frame);
    if (result == FRAME_INCOMPLETE) {
        return READ_CUT;
    }
    if (result != FRAME_DECODED || !match_apply_frame(&replica->match, &replica->frame)) {
        return READ_WRONG;
    }
    return READ_FRAME;
}

static ReadResult read_next(Playback *playback) {
    Reader reader = reader_of(playback->file.data + playback->next_record,
                              playback->file.size - playback->next_record);
    ReadResult result = read_record(playback, &reader);
    playback->next_record = playback->file.size - reader.left;
    if (result == READ_FRAME) {
        playback->position++;
    }
    return result;
}

static size_t add_checkpoint(Playback *playback) {
    playback->checkpoints = alloc_reserve(playback->checkpoints, &playback->checkpoint_capacity,
                                          playback->checkpoint_count + 1, sizeof(Checkpoint));
    Checkpoint *checkpoint = &playback->checkpoints[playback->checkpoint_count++];
    *checkpoint =
        (Checkpoint){.position = playback->position, .next_record = playback->next_record};
    recording_add_snapshot(&checkpoint->record, &playback->replica.match, playback->seat);
    return checkpoint->record.capacity;
}

// This returns whether it was there.
static bool remove_end_mark(Bytes *file) {
    size_t size = strlen(REPLAY_END_MARK);
    bool marked =
        file->size >= size && memcmp(file->data + file->size - size, REPLAY_END_MARK, size) == 0;
    if (marked) {
        file->size -= size;
    }
    return marked;
}

static void add_highlight(Playback *playback, int seat) {
    enum { MOST_HIGHLIGHTS = 1 << 16 };
    if (playback->highlight_count == MOST_HIGHLIGHTS) {
        return;
    }
    playback->highlights = alloc_reserve(playback->highlights, &playback->highlight_capacity,
                                         playback->highlight_count + 1, sizeof(Highlight));
    playback->highlights[playback->highlight_count++] =
        (Highlight){.position = playback->position, .seat = seat};
}

static void note_highlights(Playback *playback) {
    const World *world = &playback->replica.match.world;
    if (world->fold.started == world->tick) {
        add_highlight(playback, SNAKE_NONE);
    }
    for (int i = 0; i < world->step_count; i++) {
        if (world->steps[i].death != DEATH_NONE) {
            add_highlight(playback, world->steps[i].snake);
        }
    }
}

static void index_frames(Playback *playback, bool has_end) {
    size_t spent = add_checkpoint(playback);
    ReadResult result = READ_SNAPSHOT;
    while (result == READ_FRAME || result == READ_SNAPSHOT) {
        playback->last_tick = playback->replica.match.world.tick;
        result = read_next(playback);
        if (result == READ_FRAME) {
            note_highlights(playback);
        }
        if (result == READ_FRAME && playback->position % CHECKPOINT_FRAMES == 0 &&
            spent < CHECKPOINT_BUDGET_BYTES) {
            spent += add_checkpoint(playback);
        }
    }
    playback->length = playback->position;
    if (has_end) {
        playback->ending = result == READ_END ? REPLAY_WHOLE : REPLAY_DIFFERS;
    } else {
        playback->ending = result == READ_WRONG ? REPLAY_DIFFERS : REPLAY_CUT_SHORT;
    }
}

bool playback_open(Playback *playback, Bytes *file, Error *error) {
    *playback = (Playback){.file = *file};
    *file = (Bytes){0};
    bool has_end = remove_end_mark(&playback->file);
    Reader reader = reader_of(playback->file.data, playback->file.size);
    const uint8_t *mark = reader_take(&reader, strlen(REPLAY_MARK));
    if (!mark || memcmp(mark, REPLAY_MARK, strlen(REPLAY_MARK)) != 0) {
        return FAIL(error, _("this is not a Snakefold replay"));
    }
    int version = reader_int(&reader, INT32_MAX);
    if (version > REPLAY_VERSION) {
        return FAIL(error, _("the replay is version %d; this release reads up to %d"), version,
                    REPLAY_VERSION);
    }
    size_t size = (size_t)reader_varint(&reader, DOCUMENT_MOST_BYTES);
    Payload map = {reader_take(&reader, size), size};
    if (reader.failed) {
        return FAIL(error, _("the replay ends before its map does"));
    }
    if (!replica_load_map(&playback->replica, map, error)) {
        return false;
    }
    playback->next_record = playback->file.size - reader.left;
    if (read_next(playback) != READ_SNAPSHOT) {
        return FAIL(error, _("the replay's first snapshot is cut short or damaged"));
    }
    index_frames(playback, has_end);
    playback_seek(playback, 0);
    return true;
}

bool playback_load(Playback *playback, const char *path, Error *error) {
    *playback = (Playback){0};
    Bytes file = {0};
    if (!file_read(path, REPLAY_MOST_BYTES, &file, error)) {
        bytes_free(&file);
        return false;
    }
    if (!playback_open(playback, &file, error)) {
        return FAIL(error, "%s: %s", path, error->text);
    }
    return true;
}

void playback_free(Playback *playback) {
    for (int i = 0; i < playback->checkpoint_count; i++) {
        bytes_free(&playback->checkpoints[i].record);
    }
    free(playback->checkpoints);
    free(playback->highlights);
    replica_free(&playback->replica);
    bytes_free(&playback->file);
}

bool playback_step(Playback *playback) {
    if (playback->position >= playback->length) {
        return false;
    }
    ReadResult result = READ_SNAPSHOT;
    while (result == READ_SNAPSHOT) {
        result = read_next(playback);
    }
    return result == READ_FRAME;
}

void playback_seek(Playback *playback, int position) {
    position = clamp_int(position, 0, playback->length);
    int nearest = min_int(position / CHECKPOINT_FRAMES, playback->checkpoint_count - 1);
    const Checkpoint *checkpoint = &playback->checkpoints[nearest];
    Reader record = reader_of(checkpoint->record.data, checkpoint->record.size);
    // A made-up match can run past the limits of a snapshot. Its start is always within them.
    if (read_record(playback, &record) != READ_SNAPSHOT) {
        checkpoint = playback->checkpoints;
        record = reader_of(checkpoint->record.data, checkpoint->record.size);
        read_record(playback, &record);
    }
    playback->position = checkpoint->position;
    playback->next_record = checkpoint->next_record;
    while (playback->position < position) {
        if (!playback_step(playback)) {
            return;
        }
    }
}
