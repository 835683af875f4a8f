#include "protocol/messages.h"

#include "protocol/player_codec.h"
#include "system/text.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <strings.h>

enum { MOST_VERSION = 65535, MOST_INTENT_NUMBER = 1 << 30, MOST_STAMP_AGE_MS = 60000 };

static void encode_hello(const Hello *hello, Bytes *out) {
    bytes_put_varint(out, hello->oldest_version);
    bytes_put_varint(out, hello->newest_version);
    bytes_put_string(out, hello->name);
    bytes_put_varint(out, hello->bot | hello->spectator << 1 | hello->opens_private_arena << 2 |
                              hello->wants_lobby << 3 | hello->guest << 4 |
                              hello->follows_redirects << 5 | hello->redirects << 6 |
                              hello->on_ladder << 10);
    bytes_put_string(out, hello->code);
    bytes_put_string(out, hello->password);
    bytes_put_fixed(out, hello->session_id, 8);
    bytes_put_varint(out, hello->mode);
    bytes_put_string(out, hello->quest);
    bytes_put_varint(out, hello->skin);
    bool chooses_arena = hello->room[0] || hello->arena || hello->guests;
    if (hello->colour || chooses_arena) {
        bytes_put_varint(out, hello->colour);
    }
    if (chooses_arena) {
        bytes_put_string(out, hello->room);
        bytes_put_fixed(out, hello->arena, 4);
        bytes_put_varint(out, hello->guests);
    }
}

static void decode_hello(Reader *reader, Hello *hello) {
    *hello = (Hello){0};
    hello->oldest_version = reader_int(reader, MOST_VERSION);
    hello->newest_version = reader_int(reader, MOST_VERSION);
    // The rest may have another shape in a version that this release does not speak.
    if (hello->oldest_version > PROTOCOL_NEWEST_VERSION) {
        return;
    }
    reader_string(reader, hello->name, sizeof hello->name);
    int flags = reader_int(reader, INT32_MAX);
    hello->bot = flags & 1;
    hello->spectator = flags & 2;
    hello->opens_private_arena = flags & 4;
    hello->wants_lobby = flags & 8;
    hello->guest = flags & 16;
    hello->follows_redirects = flags & 32;
    hello->redirects = flags >> 6 & 15;
    hello->on_ladder = hello->bot && flags & 1024;
    reader_string(reader, hello->code, sizeof hello->code);
    reader_string(reader, hello->password, sizeof hello->password);
    hello->session_id = reader_fixed(reader, 8);
    if (reader->left > 0) {
        hello->mode = reader_int(reader, MODE_COUNT);
        reader_string(reader, hello->quest, sizeof hello->quest);
        hello->skin = reader_int(reader, INT32_MAX);
    }
    // A later release may have more colours.
    int colour = reader->left > 0 ? reader_int(reader, INT32_MAX) : 0;
    hello->colour = colour <= COLOUR_COUNT ? colour : 0;
    if (reader->left > 0) {
        reader_string(reader, hello->room, sizeof hello->room);
        hello->arena = (uint32_t)reader_fixed(reader, 4);
        hello->guests = reader_int(reader, MOST_GUESTS);
    }
}

static void encode_input(const Input *input, Bytes *out) {
    bytes_put_varint(out, input->stream_position);
    bytes_put_fixed(out, input->stamp, 2);
    bytes_put_varint(out, input->first_intent);
    bytes_put_varint(out, input->intents.count);
    // The first release left room for only four kinds, so firing is marked afterwards.
    int64_t fires = 0;
    for (int i = 0; i < input->intents.count; i++) {
        Intent intent = input->intents.items[i];
        bytes_put_varint(out, intent.tick << 2 | (intent.kind & 3));
        fires |= (int64_t)(intent.kind == INTENT_FIRE) << i;
    }
    if (input->skips_quiet_ticks || fires) {
        bytes_put_varint(out, input->skips_quiet_ticks);
    }
    if (fires) {
        bytes_put_varint(out, fires);
    }
}

static void decode_input(Reader *reader, Input *input) {
    input->stream_position = reader_varint(reader, MOST_STREAM_POSITION);
    input->stamp = (uint16_t)reader_fixed(reader, 2);
    input->first_intent = reader_int(reader, MOST_INTENT_NUMBER);
    input->intents.count = reader_int(reader, MOST_INTENTS);
    for (int i = 0; i < input->intents.count; i++) {
        int64_t bits = reader_varint(reader, MOST_TICK << 2);
        input->intents.items[i] = (Intent){(IntentKind)(bits & 3), bits >> 2};
    }
    input->skips_quiet_ticks = reader->left > 0 && reader_int(reader, INT32_MAX) & 1;
    int64_t fires = reader->left > 0 ? reader_varint(reader, UINT32_MAX) : 0;
    for (int i = 0; i < input->intents.count; i++) {
        input->intents.items[i].kind = fires >> i & 1 ? INTENT_FIRE : input->intents.items[i].kind;
    }
}

static Payload take_rest(Reader *reader) {
    size_t size = reader->left;
    return (Payload){reader_take(reader, size), size};
}

static void encode_frames(const Frames *frames, Bytes *out) {
    bytes_put_varint(out, frames->tick);
    bytes_put_varint(out, frames->intents_received);
    bytes_put_varint(out, frames->intents_waiting << 1 | frames->echoes);
    if (frames->echoes) {
        bytes_put_fixed(out, frames->stamp, 2);
        bytes_put_varint(out, frames->stamp_age_ms);
    }
    bytes_put_varint(out, frames->stream_position);
    bytes_append(out, frames->payload.data, frames->payload.size);
}

static void decode_frames(Reader *reader, Frames *frames) {
    frames->tick = reader_varint(reader, MOST_TICK);
    frames->intents_received = reader_int(reader, MOST_INTENT_NUMBER);
    int bits = reader_int(reader, MOST_INTENTS << 1 | 1);
    frames->intents_waiting = bits >> 1;
    frames->echoes = bits & 1;
    frames->stamp = frames->echoes ? (uint16_t)reader_fixed(reader, 2) : 0;
    frames->stamp_age_ms = frames->echoes ? reader_int(reader, MOST_STAMP_AGE_MS) : 0;
    frames->stream_position = reader_varint(reader, MOST_STREAM_POSITION);
    frames->payload = take_rest(reader);
}

static void encode_from_client(const Message *message, Bytes *out) {
    switch (message->type) {
    case MESSAGE_HELLO:
        encode_hello(&message->hello, out);
        break;
    case MESSAGE_INPUT:
        encode_input(&message->input, out);
        break;
    case MESSAGE_WANT_SNAPSHOT:
        bytes_put_varint(out, message->maps_heard);
        break;
    case MESSAGE_PAUSE:
        bytes_put_varint(out, message->pause);
        break;
    case MESSAGE_QUEST_COMMAND:
        bytes_put_varint(out, message->command.kind);
        move_encode(message->command.move, out);
        break;
    case MESSAGE_SAY:
        bytes_put_string(out, message->say);
        break;
    default:
        break;
    }
}

static void encode_from_server(const Message *message, Bytes *out) {
    switch (message->type) {
    case MESSAGE_REDIRECT:
        bytes_put_string(out, message->redirect.address);
        bytes_put_fixed(out, message->redirect.arena, 4);
        break;
    case MESSAGE_OTHER_SERVERS:
        bytes_put_varint(out, message->others.count);
        for (int i = 0; i < message->others.count; i++) {
            bytes_put_string(out, message->others.addresses[i]);
        }
        break;
    case MESSAGE_SAVED:
        bytes_put_varint(out, message->saved.kind);
        bytes_put_varint(out, message->saved.value);
        bytes_put_varint(out, message->saved.before);
        break;
    case MESSAGE_NEW_MAP:
    case MESSAGE_WELCOME:
        bytes_put_varint(out, message->welcome.version);
        bytes_append(out, message->welcome.map_hash, MAP_HASH_BYTES);
        break;

    case MESSAGE_SKIN:
        bytes_put_varint(out, message->skin.seat);
        bytes_put_varint(out, message->skin.skin);
        break;
    case MESSAGE_ARENA:
        bytes_put_string(out, message->arena.code);
        bytes_put_string(out, message->arena.quest);
        bytes_put_fixed(out, message->arena.id, 4);
        break;
    case MESSAGE_CHAT:
        bytes_put_fixed(out, message->chat.speaker, 8);
        bytes_put_string(out, message->chat.name);
        bytes_put_string(out, message->chat.text);
        break;
    case MESSAGE_DISCONNECT:
        bytes_put_varint(out, message->disconnect.reason);
        bytes_put_string(out, message->disconnect.sentence);
        break;
    case MESSAGE_PIECE:
        bytes_put_varint(out, message->piece.kind << 1 | message->piece.last);
        bytes_append(out, message->piece.payload.data, message->piece.payload.size);
        break;
    case MESSAGE_FRAMES:
        encode_frames(&message->frames, out);
        break;
    default:
        break;
    }
}

void message_encode(const Message *message, Bytes *out) {
    out->size = 0;
    bytes_put_fixed(out, message->type, 1);
    (message->type < MESSAGE_WELCOME ? encode_from_client : encode_from_server)(message, out);
    assert(out->size <= MESSAGE_MOST_BYTES);
}

static void decode_from_client(Reader *reader, Message *message) {
    switch (message->type) {
    case MESSAGE_HELLO:
        decode_hello(reader, &message->hello);
        break;
    case MESSAGE_WANT_SNAPSHOT:
        message->maps_heard = reader->left > 0 ? reader_int(reader, INT32_MAX) : 0;
        break;
    case MESSAGE_INPUT:
        decode_input(reader, &message->input);
        break;
    case MESSAGE_SAY:
        reader_string(reader, message->say, sizeof message->say);
        break;
    case MESSAGE_QUEST_COMMAND:
        message->command.kind = (QuestCommandKind)reader_int(reader, QUEST_NEXT);
        message->command.move = move_decode(reader);
        break;
    case MESSAGE_PAUSE:
        message->pause = reader_int(reader, 1);
        break;
    default:
        break;
    }
}

static void decode_printable(Reader *reader, char *out, size_t capacity) {
    reader_string(reader, out, capacity);
    reader_require(reader, text_is_printable(out));
}

static void decode_from_server(Reader *reader, Message *message) {
    switch (message->type) {
    case MESSAGE_NEW_MAP:
    case MESSAGE_WELCOME:
        message->welcome.version = reader_int(reader, MOST_VERSION);
        reader_copy(reader, message->welcome.map_hash, MAP_HASH_BYTES);
        break;
    case MESSAGE_ARENA:
        decode_printable(reader, message->arena.code, sizeof message->arena.code);
        decode_printable(reader, message->arena.quest, sizeof message->arena.quest);
        message->arena.id = (uint32_t)reader_fixed(reader, 4);
        break;
    case MESSAGE_CHAT:
        message->chat.speaker = reader_fixed(reader, 8);
        decode_printable(reader, message->chat.name, sizeof message->chat.name);
        decode_printable(reader, message->chat.text, sizeof message->chat.text);
        break;
    case MESSAGE_DISCONNECT:
        message->disconnect.reason = reader_int(reader, INT32_MAX);
        reader_string(reader, message->disconnect.sentence, sizeof message->disconnect.sentence);
        break;
    case MESSAGE_PIECE: {
        int bits = reader_int(reader, DOCUMENT_ROOM << 1 | 1);
        message->piece = (Piece){(DocumentKind)(bits >> 1), bits & 1, take_rest(reader)};
        break;
    }
    case MESSAGE_FRAMES:
        decode_frames(reader, &message->frames);
        break;
    case MESSAGE_SKIN:
        message->skin.seat = reader_int(reader, WORLD_MOST_SNAKES - 1);
        message->skin.skin = reader_int(reader, INT32_MAX);
        break;
    case MESSAGE_REDIRECT:
        decode_printable(reader, message->redirect.address, ADDRESS_CAPACITY);
        message->redirect.arena = (uint32_t)reader_fixed(reader, 4);
        break;
    case MESSAGE_OTHER_SERVERS:
        message->others.count = reader_int(reader, MOST_OTHER_SERVERS);
        for (int i = 0; i < message->others.count; i++) {
            decode_printable(reader, message->others.addresses[i], ADDRESS_CAPACITY);
        }
        break;
    case MESSAGE_SAVED:
        message->saved.kind = reader_int(reader, INT32_MAX);
        message->saved.value = reader_int(reader, INT32_MAX);
        message->saved.before = reader_int(reader, INT32_MAX);
        break;
    default:
        break;
    }
}

bool message_decode(const uint8_t *data, size_t size, Message *message) {
    Reader reader = reader_of(data, size);
    reader_require(&reader, size <= MESSAGE_MOST_BYTES);
    message->type = (MessageType)reader_fixed(&reader, 1);
    (message->type < MESSAGE_WELCOME ? decode_from_client : decode_from_server)(&reader, message);
    return !reader.failed;
}

bool disconnect_set(Disconnect *disconnect, DisconnectReason reason, const char *format, ...) {
    disconnect->reason = (int)reason;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(disconnect->sentence, sizeof disconnect->sentence, format, arguments);
    va_end(arguments);
    return false;
}

bool hello_can_follow(const Hello *hello, int version, Disconnect *refusal) {
    return hello->newest_version >= version ||
           disconnect_set(
               refusal, DISCONNECT_VERSION,
               "This arena needs a newer version of Snakefold, so please upgrade your game.");
}

void hello_take_fragment(Hello *hello, const char *fragment) {
    if (fragment[0] && strcasecmp(fragment, "play") != 0 && !hello->code[0] &&
        !hello->opens_private_arena) {
        text_copy_printable(hello->code, sizeof hello->code, fragment);
    }
}
