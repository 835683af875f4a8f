// The JSON that reaches a running server from its operator, and from another server of its fleet.
#include "admin/commands.h"
#include "admin/control_socket.h"
#include "base/alloc.h"
#include "fleet/room_transfer.h"
#include "harness/parsers.h"
#include "harness/small_server.h"

#include <assert.h>
#include <sys/socket.h>
#include <unistd.h>

enum { UPDATES = 4 };

// One player, Ada, is in a room.
static void start_with_player(SmallServer *small, Bytes *script) {
    script_add_step(script, 1, STEP_CONNECT);
    script_add_message(
        script, 1,
        &(Message){.type = MESSAGE_HELLO, .hello = {.version = PROTOCOL_VERSION, .name = "Ada"}});
    script_add_message(script, 1, &(Message){.type = MESSAGE_WANT_SNAPSHOT});
    small_server_start(small, (Payload){script->data, script->size}, 0);
    small_server_update(small);
    small_server_update(small);
    assert(small->server->rooms.count == 1);
}

typedef struct {
    SmallServer small;
    Bytes script;
    CommandTarget target;
} Operation;

// A server takes long to start, so only a request that names a command gets one.
static void run_command(void *context, int ticket, json_t *fields) {
    Operation *operation = context;
    CommandTarget *target = &operation->target;
    Request request = {.admin = target->admin,
                       .ticket = ticket,
                       .fields = fields,
                       .backup_folder = target->backup_folder};
    if (!request_check_types(&request) || !request_text(&request, "command")[0]) {
        admin_server_refuse(target->admin, ticket, request.error.text);
        return;
    }
    start_with_player(&operation->small, &operation->script);
    target->server = operation->small.server;
    request.server = target->server;
    if (!commands_run(&request, target)) {
        admin_server_refuse(target->admin, ticket, request.error.text);
    }
}

// Every line gets an answer, which is JSON.
static void parse_command(const char *input, size_t size) {
    Path folder = scratch_folder_create();
    Operation operation = {0};
    AdminServer *admin = admin_server_open(folder.text, run_command, &operation, &(Error){0});
    operation.target = (CommandTarget){.admin = admin, .backup_folder = folder.text};
    int caller = control_socket_connect(folder.text);
    send(caller, input, size, 0);
    send(caller, "\n", 1, 0);
    for (int i = 0; i < 2 * UPDATES; i++) {
        admin_server_serve(admin, 0);
        if (operation.target.server) {
            small_server_update(&operation.small);
        }
    }
    char line[1 << 16];
    ssize_t line_size = recv(caller, line, sizeof line, MSG_DONTWAIT);
    assert(line_size > 0);
    json_t *answer = json_loadb(line, (size_t)line_size, 0, NULL);
    assert(json_object_get(answer, "result") || json_object_get(answer, "error"));
    json_decref(answer);
    close(caller);
    if (operation.target.server) {
        small_server_stop(&operation.small);
    }
    admin_server_close(admin);
    bytes_free(&operation.script);
    scratch_folder_remove(&folder);
}

// A room that has arrived can be played, and can move on.
static void parse_room(const char *input, size_t size) {
    json_t *description = json_loadb(input, size, 0, NULL);
    if (!description) {
        return;
    }
    SmallServer small;
    Bytes script = {0};
    start_with_player(&small, &script);
    RoomManager *rooms = &small.server->rooms;
    const Room *room =
        room_transfer_open(rooms, size % 2 ? "#1" : "BCDFGH", description, small.now);
    if (room) {
        json_t *onward = room_transfer_describe(room);
        const Room *again = room_transfer_open(rooms, "#2", onward, small.now);
        assert(again && arena_mode(again->arena) == arena_mode(room->arena));
        json_decref(onward);
    }
    for (int i = 0; i < UPDATES; i++) {
        small_server_update(&small);
    }
    small_server_stop(&small);
    bytes_free(&script);
    json_decref(description);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Parser *const PARSERS[] = {
        [REQUEST_OF_OPERATOR] = parse_command, [REQUEST_TO_TAKE_ROOM] = parse_room};
    parsers_run(PARSERS, COUNT_OF(PARSERS), data, size);
    return 0;
}
