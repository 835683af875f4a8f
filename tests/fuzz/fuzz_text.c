// What people type, and what other programs say in text. What has a writer must survive it.
#include "base/alloc.h"
#include "field/field.h"
#include "harness/parsers.h"
#include "harness/script.h"
#include "net/server_link.h"
#include "programs/program.h"
#include "protocol/status.h"
#include "session/command_syntax.h"
#include "session/room_description.h"
#include "sokoban/levels.h"
#include "system/name.h"
#include "tool/commands.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void assert_same_and_free(Bytes *first, Bytes *second) {
    assert(first->size == second->size && memcmp(first->data, second->data, first->size) == 0);
    bytes_free(first);
    bytes_free(second);
}

static void parse_formula(const char *input, size_t size) {
    Field field;
    if (field_compile(input, &field, &(Error){0})) {
        field_at(&field, (double)size, -0.5, 0);
    }
}

static void parse_sokoban(const char *input, size_t size) {
    Bytes tiles = {0};
    int line = 0;
    int level = 1 + (int)(size % 2);
    if (sokoban_is_xml(input)) {
        sokoban_xml_find_level(input, level, &tiles, &line, &(Error){0});
    } else {
        sokoban_find_level(input, level, &tiles, &line, &(Error){0});
    }
    bytes_free(&tiles);
}

// A scenario may ask for a million steps, which would only waste the fuzzer's time.
static bool may_be_long(const char *input) {
    while (*input) {
        size_t digits = strspn(input, "0123456789");
        if (digits >= 4 && digits <= 7) {
            return true;
        }
        input += digits > 0 ? digits : 1;
    }
    return false;
}

static void parse_scenarios(const char *input, size_t size) {
    if (may_be_long(input)) {
        return;
    }
    FILE *usual = stdin;
    stdin = fmemopen((char *)input, size, "r");
    command_run();
    fclose(stdin);
    stdin = usual;
}

static void parse_moves(const char *input, size_t size) {
    (void)size;
    MoveList moves = {0};
    MoveList again = {0};
    if (moves_parse(input, &moves, &(Error){0})) {
        Bytes first = {0};
        Bytes second = {0};
        moves_write(&moves, &first);
        bool is_read_back = moves_parse((const char *)first.data, &again, &(Error){0});
        assert(is_read_back && again.count == moves.count);
        moves_write(&again, &second);
        assert_same_and_free(&first, &second);
    }
    free(moves.items);
    free(again.items);
}

// A server would disconnect a game whose command it could not read.
static void parse_command(const char *input, size_t size) {
    (void)size;
    Message message = {.type = MESSAGE_COMMAND};
    if (input[0] != '/' || !command_syntax_parse(input, &message.command, &(Text){0})) {
        return;
    }
    Bytes first = {0};
    Bytes second = {0};
    message_encode(&message, &first);
    bool is_read_back = message_decode(first.data, first.size, &message);
    assert(is_read_back);
    message_encode(&message, &second);
    assert_same_and_free(&first, &second);
}

static void parse_name(const char *input, size_t size) {
    char shown[NAME_CAPACITY];
    text_copy_printable(shown, 1 + size % sizeof shown, input);
    assert(text_is_printable(shown));
    text_copy_as_seen(shown, 1 + size % sizeof shown, input);
    text_to_seconds(input, &(int){0});
    char name[NAME_CAPACITY];
    char again[NAME_CAPACITY];
    if (name_tidy(input, name, sizeof name, &(Error){0})) {
        bool is_read_back = name_tidy(name, again, sizeof again, &(Error){0});
        assert(is_read_back && strcmp(name, again) == 0);
        assert(text_is_printable(name) && names_match(name, again));
    }
}

static void parse_address(const char *input, size_t size) {
    (void)size;
    HostRange range;
    HostRange same;
    if (host_range_parse(input, &range)) {
        bool is_read_back = host_range_parse(host_text(range.network).text, &same);
        assert(is_read_back && host_equals(range.network, same.network));
    }
    ServerLink link;
    ServerLink again;
    if (server_link_parse(input, 1, &link, &(Error){0})) {
        bool is_read_back =
            server_link_parse(server_link_authority(&link).text, 2, &again, &(Error){0});
        assert(is_read_back && strcmp(link.host, again.host) == 0 && link.port == again.port);
    }
}

static void parse_room(const char *input, size_t size) {
    RoomDescription *room = alloc_zeroed(1, sizeof *room);
    room_description_read(room, &(Bytes){.data = (uint8_t *)input, .size = size});
    for (int i = 0; i < room->people_count; i++) {
        assert(text_is_printable(room->people[i].name));
    }
    for (int i = 0; i < room->listing_count; i++) {
        json_t *json = room_listing_to_json(&room->listings[i]);
        RoomListing again = room_listing_from_json(json);
        assert(again.id == room->listings[i].id && again.mode == room->listings[i].mode);
        assert(strcmp(again.name, room->listings[i].name) == 0);
        json_decref(json);
    }
    for (int i = 0; room->has_lobby && i < ROOM_SETTING_COUNT; i++) {
        room_setting_label(&ROOM_SETTINGS[i], room_setting_get(&ROOM_SETTINGS[i], &room->settings));
    }
    free(room);
}

static void parse_status(const char *input, size_t size) {
    uint32_t token = 0;
    ServerStatus status;
    if (!status_decode_answer((Payload){(const uint8_t *)input, size}, &token, &status)) {
        return;
    }
    assert(text_is_printable(status.name) && text_is_printable(status.map));
    Bytes answer = {0};
    ServerStatus again;
    status_encode_answer(token, &status, &answer);
    bool is_read_back = status_decode_answer((Payload){answer.data, answer.size}, &token, &again);
    assert(is_read_back && answer.size <= STATUS_QUERY_BYTES);
    assert(again.players == status.players && strcmp(again.name, status.name) == 0);
    bytes_free(&answer);
}

// There is no child. A process cannot wait for itself, so this one seems never to end.
static void parse_bot_answers(const char *input, size_t size) {
    BotProgram program = {.child = {.process = getpid(), .to_child = -1, .from_child = -1},
                          .asked = 58,
                          .last_sent = 58};
    bytes_append(&program.child.inbox, input, size);
    Decision decision = {TURN_NONE};
    program_poll(&program, &decision);
    assert(decision.turn <= TURN_RIGHT && program.last_answered <= program.last_sent);
    bytes_free(&program.child.inbox);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Parser *const PARSERS[] = {
        [TEXT_FORMULA] = parse_formula,     [TEXT_SOKOBAN] = parse_sokoban,
        [TEXT_SCENARIOS] = parse_scenarios, [TEXT_MOVES] = parse_moves,
        [TEXT_COMMAND] = parse_command,     [TEXT_NAME] = parse_name,
        [TEXT_ADDRESS] = parse_address,     [TEXT_ROOM] = parse_room,
        [TEXT_STATUS] = parse_status,       [TEXT_BOT_ANSWERS] = parse_bot_answers};
    parsers_run(PARSERS, COUNT_OF(PARSERS), data, size);
    return 0;
}
