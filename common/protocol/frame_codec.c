#include "protocol/frame_codec.h"

#include "protocol/limits.h"
#include "protocol/player_codec.h"
#include "rules/options.h"

enum { LAST_SNAKE = WORLD_MOST_SNAKES - 1, LAST_CELL = MAP_LARGEST_SIDE * MAP_LARGEST_SIDE - 1 };
enum { MOST_EVENTS = 16 * WORLD_MOST_SNAKES, MOST_LENGTH_BYTES = 3 };

// Turns are most of the traffic. They come in order of seat, so each is an odd tag that holds the
// distance from the turn before: one byte, as a rule.
static void encode_event(const Event *event, int *last_turned, Bytes *out) {
    if (event->type == EVENT_TURN) {
        int distance = (event->snake - *last_turned) & LAST_SNAKE;
        bytes_put_varint(out, distance << 2 | (event->turn == TURN_RIGHT) << 1 | 1);
        *last_turned = event->snake;
        return;
    }
    bytes_put_varint(out, event->type << 1);
    if (event_is_about_a_seat(event->type)) {
        bytes_put_varint(out, event->snake);
    }
    switch (event->type) {
    case EVENT_BOOST:
        bytes_put_varint(out, event->boost);
        break;
    case EVENT_FOOD:
        item_encode(event->food.cell, event->food.kind, out);
        break;
    case EVENT_SPAWN:
        bytes_put_varint(out, event->spawn.cell);
        bytes_put_varint(out, event->spawn.heading);
        break;
    case EVENT_JOIN:
        player_encode(&event->join.profile, &event->join.tally, out);
        break;
    case EVENT_ROUND_START:
    case EVENT_ROUND_END:
        bytes_put_varint(out, event->ticks);
        break;
    case EVENT_PROFILE:
        profile_encode(&event->profile, out);
        break;
    case EVENT_SKIN:
        bytes_put_varint(out, event->skin);
        break;
    case EVENT_TEAM:
        bytes_put_varint(out, event->team);
        break;
    case EVENT_GIVE_FOLD:
    case EVENT_FOLD:
        bytes_put_varint(out, event->fold);
        break;
    case EVENT_SHRINK:
        bytes_put_varint(out, event->shrink.centre);
        bytes_put_varint(out, event->shrink.ticks);
        break;
    case EVENT_MOVE:
    case EVENT_REFUSED_MOVE:
        move_encode(event->move, out);
        break;
    case EVENT_REWIND:
        bytes_put_varint(out, event->rewind);
        break;
    case EVENT_UNDO_MOVES:
        bytes_put_varint(out, event->moves_undone);
        break;
    default:
        break;
    }
}

void frame_encode(const Frame *frame, Bytes *stream) {
    Bytes body = {0};
    bytes_put_fixed(&body, frame->hash, 4);
    int last_turned = 0;
    for (int i = 0; i < frame->count; i++) {
        encode_event(&frame->events[i], &last_turned, &body);
    }
    bytes_put_varint(stream, body.size);
    bytes_append(stream, body.data, body.size);
    bytes_free(&body);
}

static void decode_event(Reader *reader, int *last_turned, Event *event) {
    int tag = reader_int(reader, LAST_SNAKE << 2 | 3);
    if (tag & 1) {
        *last_turned = (*last_turned + (tag >> 2)) & LAST_SNAKE;
        *event = (Event){
            .type = EVENT_TURN, .snake = *last_turned, .turn = tag & 2 ? TURN_RIGHT : TURN_LEFT};
        return;
    }
    event->type = (EventType)(tag >> 1);
    event->snake = event_is_about_a_seat(event->type) ? reader_int(reader, LAST_SNAKE) : 0;
    switch (event->type) {
    case EVENT_BOOST:
        event->boost = reader_int(reader, 1);
        break;
    case EVENT_FOOD:
        event->food.cell = item_decode(reader, &event->food.kind);
        break;
    case EVENT_SPAWN:
        event->spawn.cell = reader_int(reader, LAST_CELL);
        event->spawn.heading = (Side)reader_int(reader, SIDE_COUNT - 1);
        break;
    case EVENT_JOIN:
        player_decode(reader, &event->join.profile, &event->join.tally);
        break;
    case EVENT_ROUND_START:
    case EVENT_ROUND_END:
        event->ticks = reader_int(reader, MOST_PHASE_TICKS);
        break;
    case EVENT_PROFILE:
        profile_decode(reader, &event->profile);
        break;
    case EVENT_SKIN:
        event->skin = skin_or_plain(reader_int(reader, INT32_MAX));
        break;
    case EVENT_TEAM:
        event->team = reader_int(reader, MOST_TEAMS);
        break;
    case EVENT_GIVE_FOLD:
    case EVENT_FOLD:
        event->fold = (Topology)reader_int(reader, TOPOLOGY_COUNT - 1);
        break;
    case EVENT_SHRINK:
        event->shrink.centre = reader_int(reader, LAST_CELL);
        event->shrink.ticks = reader_int(reader, MOST_PHASE_TICKS);
        break;
    case EVENT_MOVE:
    case EVENT_REFUSED_MOVE:
        event->move = move_decode(reader);
        break;
    case EVENT_REWIND:
        event->rewind = (Rewind)reader_int(reader, REWIND_TO_START);
        break;
    case EVENT_UNDO_MOVES:
        event->moves_undone = reader_int(reader, QUEST_MOST_MOVES);
        break;
    default:
        reader_require(reader, event->type == EVENT_LEAVE || event->type == EVENT_FIRE ||
                                   event->type == EVENT_HEAT);
    }
}

// Each of these takes time in the size of the map, or in the moves of a quest.
static bool is_costly(EventType type) {
    return type == EVENT_ROUND_START || type == EVENT_SHRINK || type == EVENT_REWIND ||
           type == EVENT_HEAT || type == EVENT_UNDO_MOVES;
}

FrameResult frame_decode(Reader *stream, Frame *frame) {
    Reader rest = *stream;
    size_t size = (size_t)reader_varint(&rest, FRAME_MOST_BYTES);
    if (rest.failed) {
        return stream->left < MOST_LENGTH_BYTES ? FRAME_INCOMPLETE : FRAME_MALFORMED;
    }
    if (rest.left < size) {
        return FRAME_INCOMPLETE;
    }
    Reader body = reader_of(reader_take(&rest, size), size);
    frame->count = 0;
    frame->hash = (uint32_t)reader_fixed(&body, 4);
    int last_turned = 0;
    int costly = 0;
    int moves = 0;
    while (body.left > 0 && reader_require(&body, frame->count < MOST_EVENTS)) {
        Event event = {0};
        decode_event(&body, &last_turned, &event);
        frame_add(frame, &event);
        if (is_costly(event.type)) {
            costly++;
        } else if (event.type == EVENT_MOVE || event.type == EVENT_REFUSED_MOVE) {
            moves++;
        }
        reader_require(&body, costly <= 1 && moves <= QUEST_MOST_SNAKES);
    }
    if (body.failed) {
        return FRAME_MALFORMED;
    }
    *stream = rest;
    return FRAME_DECODED;
}
