#include "protocol/messages.h"

#include "protocol/player_codec.h"
#include "system/text.h"

#include <assert.h>
#include <strings.h>

enum { MOST_VERSION = 65535, MOST_INTENT_NUMBER = 1 << 30, MOST_STAMP_AGE_MS = 60000 };

enum {
    HELLO_BOT = 1,
    HELLO_SPECTATOR = 2,
    HELLO_OPENS_PRIVATE_ARENA = 4,
    HELLO_WANTS_LOBBY = 8,
    HELLO_GUEST = 16,
    HELLO_FOLLOWS_REDIRECTS = 32,
    HELLO_ON_LADDER = 64
};
enum { INTENT_KIND_BITS = 3 };

static int flag_if(bool is_set, int flag) {
    return is_set ? flag : 0;
}

static void encode_hello(const Hello *hello, Bytes *out) {
    bytes_put_varint(out, hello->version);
    bytes_put_string(out, hello->name);
    bytes_put_varint(out, flag_if(hello->bot, HELLO_BOT) |
                              flag_if(hello->spectator, HELLO_SPECTATOR) |
                              flag_if(hello->opens_private_arena, HELLO_OPENS_PRIVATE_ARENA) |
                              flag_if(hello->wants_lobby, HELLO_WANTS_LOBBY) |
                              flag_if(hello->guest, HELLO_GUEST) |
                              flag_if(hello->follows_redirects, HELLO_FOLLOWS_REDIRECTS) |
                              flag_if(hello->on_ladder, HELLO_ON_LADDER));
    bytes_put_string(out, hello->code);
    bytes_put_varint(out, hello->has_password_share);
    if (hello->has_password_share) {
        bytes_append(out, hello->password_share, PASSWORD_SHARE_BYTES);
    }
    bytes_put_fixed(out, hello->session_id, 8);
    bytes_put_varint(out, hello->mode);
    bytes_put_string(out, hello->quest);
    bytes_put_varint(out, hello->skin);
    bytes_put_varint(out, hello->colour);
    bytes_put_string(out, hello->room);
    bytes_put_fixed(out, hello->arena, 4);
    bytes_put_varint(out, hello->guests);
    bytes_put_varint(out, hello->redirects);
}

static void decode_hello(Reader *reader, Hello *hello) {
    *hello = (Hello){.version = reader_int(reader, MOST_VERSION)};
    // The rest may have another shape in another version.
    if (hello->version != PROTOCOL_VERSION) {
        return;
    }
    reader_string(reader, hello->name, sizeof hello->name);
    int flags = reader_int(reader, INT32_MAX);
    hello->bot = flags & HELLO_BOT;
    hello->spectator = flags & HELLO_SPECTATOR;
    hello->opens_private_arena = flags & HELLO_OPENS_PRIVATE_ARENA;
    hello->wants_lobby = flags & HELLO_WANTS_LOBBY;
    hello->guest = flags & HELLO_GUEST;
    hello->follows_redirects = flags & HELLO_FOLLOWS_REDIRECTS;
    hello->on_ladder = hello->bot && flags & HELLO_ON_LADDER;
    reader_string(reader, hello->code, sizeof hello->code);
    hello->has_password_share = reader_int(reader, 1);
    if (hello->has_password_share) {
        reader_copy(reader, hello->password_share, PASSWORD_SHARE_BYTES);
    }
    hello->session_id = reader_fixed(reader, 8);
    hello->mode = reader_int(reader, MODE_COUNT);
    reader_string(reader, hello->quest, sizeof hello->quest);
    hello->skin = skin_or_plain(reader_int(reader, INT32_MAX));
    // A later release may have more colours.
    int colour = reader_int(reader, INT32_MAX);
    hello->colour = colour <= COLOUR_COUNT ? colour : 0;
    reader_string(reader, hello->room, sizeof hello->room);
    hello->arena = (uint32_t)reader_fixed(reader, 4);
    hello->guests = reader_int(reader, MOST_GUESTS);
    hello->redirects = reader_int(reader, MOST_REDIRECTS);
}

static void encode_input(const Input *input, Bytes *out) {
    bytes_put_varint(out, input->stream_position);
    bytes_put_fixed(out, input->stamp, 2);
    bytes_put_varint(out, input->first_intent);
    bytes_put_varint(out, input->intents.count << 1 | input->skips_quiet_ticks);
    for (int i = 0; i < input->intents.count; i++) {
        Intent intent = input->intents.items[i];
        bytes_put_varint(out, intent.tick << INTENT_KIND_BITS | intent.kind);
    }
}

static void decode_input(Reader *reader, Input *input) {
    input->stream_position = reader_varint(reader, MOST_STREAM_POSITION);
    input->stamp = (uint16_t)reader_fixed(reader, 2);
    input->first_intent = reader_int(reader, MOST_INTENT_NUMBER);
    int count_and_flag = reader_int(reader, MOST_INTENTS << 1 | 1);
    input->intents.count = count_and_flag >> 1;
    input->skips_quiet_ticks = count_and_flag & 1;
    for (int i = 0; i < input->intents.count; i++) {
        int64_t bits = reader_varint(reader, MOST_TICK << INTENT_KIND_BITS);
        IntentKind kind = (IntentKind)(bits & ((1 << INTENT_KIND_BITS) - 1));
        reader_require(reader, kind <= INTENT_FIRE);
        input->intents.items[i] = (Intent){.kind = kind, .tick = bits >> INTENT_KIND_BITS};
    }
}

// Every version has to understand a refusal of its version, so that layout is fixed: words for a
// program that knows no notices, and then the server's version.
static void encode_disconnect(const Disconnect *disconnect, Bytes *out) {
    bytes_put_varint(out, disconnect->reason);
    if (disconnect->reason == DISCONNECT_VERSION) {
        bytes_put_string(out, notice_in_english(&disconnect->notice).text);
        bytes_put_varint(out, PROTOCOL_VERSION);
    } else {
        notice_encode(&disconnect->notice, out);
    }
}

static void decode_disconnect(Reader *reader, Disconnect *disconnect) {
    disconnect->reason = reader_int(reader, INT32_MAX);
    if (disconnect->reason != DISCONNECT_VERSION) {
        notice_decode(reader, &disconnect->notice);
        return;
    }
    reader_take(reader, (size_t)reader_int(reader, MESSAGE_MOST_BYTES));
    int version = reader->left > 0 ? reader_int(reader, MOST_VERSION) : 0;
    NoticeCode code = version > PROTOCOL_VERSION ? NOTICE_GAME_TOO_OLD : NOTICE_SERVER_TOO_OLD;
    disconnect->notice = NOTICE(code, .number = version);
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
        bytes_put_varint(out, message->quest_command.kind);
        if (quest_command_is_move(message->quest_command)) {
            move_encode(message->quest_command.move, out);
        } else {
            bytes_put_varint(out, message->quest_command.extra);
        }
        break;
    case MESSAGE_WANT_DAILY:
        bytes_put_varint(out, message->want_daily.day);
        bytes_put_varint(out, message->want_daily.helped);
        bytes_put_string(out, message->want_daily.solution);
        break;
    case MESSAGE_HOST_MAP:
        bytes_put_varint(out, message->host_map.text_size);
        bytes_put_varint(out, message->host_map.offset);
        bytes_append(out, message->host_map.payload.data, message->host_map.payload.size);
        break;
    case MESSAGE_COMMAND:
        command_encode(&message->command, out);
        break;
    case MESSAGE_SAY:
        bytes_put_string(out, message->say);
        break;
    case MESSAGE_PASSWORD_PROOF:
        bytes_append(out, message->password.proof, PASSWORD_PROOF_BYTES);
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
        bytes_append(out, message->welcome.map_hash, MAP_HASH_BYTES);
        break;

    case MESSAGE_NOTICE:
        notice_encode(&message->notice, out);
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
        encode_disconnect(&message->disconnect, out);
        break;
    case MESSAGE_PIECE:
        bytes_put_varint(out, message->piece.kind << 1 | message->piece.last);
        bytes_append(out, message->piece.payload.data, message->piece.payload.size);
        break;
    case MESSAGE_FRAMES:
        encode_frames(&message->frames, out);
        break;
    case MESSAGE_PASSWORD_ANSWER:
        bytes_append(out, message->password.share, PASSWORD_SHARE_BYTES);
        bytes_append(out, message->password.proof, PASSWORD_PROOF_BYTES);
        break;
    default:
        break;
    }
}

void message_encode(const Message *message, Bytes *out) {
    out->size = 0;
    bytes_put_fixed(out, message->type, 1);
    if (message->type < MESSAGE_WELCOME) {
        encode_from_client(message, out);
    } else {
        encode_from_server(message, out);
    }
    assert(out->size <= MESSAGE_MOST_BYTES);
}

static void decode_from_client(Reader *reader, Message *message) {
    switch (message->type) {
    case MESSAGE_HELLO:
        decode_hello(reader, &message->hello);
        break;
    case MESSAGE_WANT_SNAPSHOT:
        message->maps_heard = reader_int(reader, INT32_MAX);
        break;
    case MESSAGE_INPUT:
        decode_input(reader, &message->input);
        break;
    case MESSAGE_SAY:
        reader_string(reader, message->say, sizeof message->say);
        break;
    case MESSAGE_QUEST_COMMAND:
        message->quest_command.kind = (QuestCommandKind)reader_int(reader, QUEST_MOVE_ON_MAP);
        if (quest_command_is_move(message->quest_command)) {
            message->quest_command.move = move_decode(reader);
        } else {
            message->quest_command.extra = reader_int(reader, QUEST_MOST_MOVES);
        }
        break;
    case MESSAGE_WANT_DAILY:
        message->want_daily.day = reader_int(reader, LAST_DAY);
        message->want_daily.helped = reader_int(reader, 1);
        reader_string(reader, message->want_daily.solution, SOLUTION_CAPACITY);
        break;
    case MESSAGE_HOST_MAP:
        message->host_map.text_size = reader_int(reader, INT32_MAX);
        message->host_map.offset = reader_int(reader, message->host_map.text_size);
        message->host_map.payload = take_rest(reader);
        reader_require(reader, (int)message->host_map.payload.size <=
                                   message->host_map.text_size - message->host_map.offset);
        break;
    case MESSAGE_COMMAND:
        command_decode(reader, &message->command);
        break;
    case MESSAGE_PAUSE:
        message->pause = reader_int(reader, 1);
        break;
    case MESSAGE_PASSWORD_PROOF:
        reader_copy(reader, message->password.proof, PASSWORD_PROOF_BYTES);
        break;
    default:
        break;
    }
}

static void decode_from_server(Reader *reader, Message *message) {
    switch (message->type) {
    case MESSAGE_NEW_MAP:
    case MESSAGE_WELCOME:
        reader_copy(reader, message->welcome.map_hash, MAP_HASH_BYTES);
        break;
    case MESSAGE_ARENA:
        printable_decode(reader, message->arena.code, sizeof message->arena.code);
        printable_decode(reader, message->arena.quest, sizeof message->arena.quest);
        message->arena.id = (uint32_t)reader_fixed(reader, 4);
        break;
    case MESSAGE_CHAT:
        message->chat.speaker = reader_fixed(reader, 8);
        printable_decode(reader, message->chat.name, sizeof message->chat.name);
        printable_decode(reader, message->chat.text, sizeof message->chat.text);
        break;
    case MESSAGE_DISCONNECT:
        decode_disconnect(reader, &message->disconnect);
        break;
    case MESSAGE_PIECE: {
        int bits = reader_int(reader, DOCUMENT_DAILY << 1 | 1);
        message->piece = (Piece){
            .kind = (DocumentKind)(bits >> 1), .last = bits & 1, .payload = take_rest(reader)};
        break;
    }
    case MESSAGE_FRAMES:
        decode_frames(reader, &message->frames);
        break;
    case MESSAGE_NOTICE:
        notice_decode(reader, &message->notice);
        break;
    case MESSAGE_REDIRECT:
        printable_decode(reader, message->redirect.address, ADDRESS_CAPACITY);
        message->redirect.arena = (uint32_t)reader_fixed(reader, 4);
        break;
    case MESSAGE_OTHER_SERVERS:
        message->others.count = reader_int(reader, MOST_OTHER_SERVERS);
        for (int i = 0; i < message->others.count; i++) {
            printable_decode(reader, message->others.addresses[i], ADDRESS_CAPACITY);
        }
        break;
    case MESSAGE_SAVED:
        message->saved.kind = reader_int(reader, INT32_MAX);
        message->saved.value = reader_int(reader, INT32_MAX);
        message->saved.before = reader_int(reader, INT32_MAX);
        break;
    case MESSAGE_PASSWORD_ANSWER:
        reader_copy(reader, message->password.share, PASSWORD_SHARE_BYTES);
        reader_copy(reader, message->password.proof, PASSWORD_PROOF_BYTES);
        break;
    default:
        break;
    }
}

bool message_decode(const uint8_t *data, size_t size, Message *message) {
    Reader reader = reader_of(data, size);
    reader_require(&reader, size <= MESSAGE_MOST_BYTES);
    message->type = (MessageType)reader_fixed(&reader, 1);
    if (message->type < MESSAGE_WELCOME) {
        decode_from_client(&reader, message);
    } else {
        decode_from_server(&reader, message);
    }
    return !reader.failed;
}

void hello_take_fragment(Hello *hello, const char *fragment) {
    if (fragment[0] && strcasecmp(fragment, "play") != 0 && !hello->code[0] &&
        !hello->opens_private_arena) {
        text_copy_printable(hello->code, sizeof hello->code, fragment);
    }
}
