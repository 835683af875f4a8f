#include "daemon/daemon_commands.h"

#include "admin/commands.h"
#include "daemon/reload.h"
#include "system/options.h"
#include "system/words.h"
#include "udp/udp_listener.h"

#include <stdlib.h>
#include <string.h>

static bool command_status(Request *request) {
    const Daemon *daemon = request->context;
    const Server *server = request->server;
    const TickCounts *ticks = &server->rooms.ticks;
    Traffic traffic = udp_listener_traffic(daemon->udp);
    json_t *status =
        json_pack("{ss ss ss ss ss sI si si si sb}", "name", server->status.name, "version",
                  program_version(), "address", address_text(daemon->address).text, "key",
                  key_text(&daemon->state.keys.public).text, "map", server->status.map,
                  "uptime_seconds", (json_int_t)((clock_now() - daemon->started) / SECOND),
                  "players", server->clients.welcomed, "max_players", server->status.max_players,
                  "arenas", server->rooms.count, "draining", server->clients.draining);
    json_object_update_new(
        status,
        json_pack("{sI sI sI sI sI sI si si}", "ticks", (json_int_t)ticks->played, "late_ticks",
                  (json_int_t)ticks->late, "skipped_ticks", (json_int_t)ticks->skipped,
                  "longest_tick_ms", (json_int_t)(daemon->tick_times.longest / MILLISECOND),
                  "bytes_received", (json_int_t)traffic.bytes_in, "bytes_sent",
                  (json_int_t)traffic.bytes_out, "store_queue", store_outstanding(server->store),
                  "store_errors", store_errors(server->store)));
    json_object_set_new(status, "kept_seats",
                        json_integer(room_manager_count_kept_seats(&server->rooms, NULL)));
    json_object_set_new(status, "database",
                        json_string(daemon->config.database[0] ? "postgresql" : "sqlite"));
    const char *backup_error = daemon->backups.failure.text;
    json_object_set_new(status, "backup_error",
                        backup_error[0] ? json_string(backup_error) : json_null());
    Path key_file;
    if (realpath(daemon->config.key_file.text, key_file.text)) {
        json_object_set_new(status, "key_file", json_string(key_file.text));
    }
    return request_answer(request, status);
}

static bool command_map(Request *request) {
    const char *maps = request_text(request, "map");
    int named_mode = words_find(ROUND_MODE_NAMES, request_text(request, "mode"));
    Room *room = NULL;
    if (!request_find_room(request, &room)) {
        return false;
    }
    if (named_mode < 0 && request_text(request, "mode")[0]) {
        return FAIL(&request->error, "'%.100s' is not a mode with maps",
                    request_text(request, "mode"));
    }
    Mode mode = (Mode)(named_mode >= 0 ? named_mode : request->server->settings.game.mode);
    if (room && !room_rules(room)->has_rounds) {
        return FAIL(&request->error, "arena %d is a quest", room->arena->number);
    }
    if (strlen(maps) >= MAP_LIST_CAPACITY) {
        return FAIL(&request->error, "a list of maps has at most %d bytes", MAP_LIST_CAPACITY - 1);
    }
    reload_start_map(request->context, request->ticket, maps, mode, room ? room->arena->number : 0);
    return true;
}

static bool command_reload(Request *request) {
    reload_start(request->context, request->ticket);
    return true;
}

static bool run(Request *request) {
    const char *name = request_text(request, "command");
    if (strcmp(name, "status") == 0) {
        return command_status(request);
    }
    if (strcmp(name, "map") == 0) {
        return command_map(request);
    }
    if (strcmp(name, "reload") == 0) {
        return command_reload(request);
    }
    Daemon *daemon = request->context;
    daemon->command_target = (CommandTarget){.admin = request->admin,
                                             .server = request->server,
                                             .backup_folder = request->backup_folder};
    return commands_run(request, &daemon->command_target);
}

void daemon_commands_run(void *context, int ticket, json_t *fields) {
    Daemon *daemon = context;
    Request request = {.admin = daemon->admin_server,
                       .server = daemon->server,
                       .backup_folder = daemon->config.backups.folder.text,
                       .ticket = ticket,
                       .fields = fields,
                       .context = daemon};
    if (!request_check_types(&request) || !run(&request)) {
        admin_server_refuse(daemon->admin_server, ticket, request.error.text);
    }
}
