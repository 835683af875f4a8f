#include "admin/commands.h"

#include "admin/player_commands.h"
#include "base/alloc.h"
#include "fleet/drain.h"
#include "system/log.h"
#include "system/name.h"

#include <string.h>

enum { USUAL_LEADERS = 20, MOST_LEADERS = 10000 };

static bool command_arenas(Request *request) {
    json_t *list = json_array();
    for (int i = 0; i < request->server->rooms.count; i++) {
        const Room *room = request->server->rooms.items[i];
        const Arena *arena = room->arena;
        const Match *match = &arena->referee.match;
        int left = (int)(match->phase_ends - match->world.tick) / match_ticks_per_second(match);
        json_array_append_new(
            list,
            json_pack("{si ss ss ss si si si si sb so ss? ss?}", "arena", arena->number, "mode",
                      MODE_NAMES[match->mode], "map", match->world.space->map.name, "surface",
                      TOPOLOGY_NAMES[match->world.fold.to], "players", arena->clients, "spectators",
                      room_spectators(room), "kept_seats", room->kept_seat_count, "round",
                      match->round, "playing", match->playing, "seconds_left",
                      match_rules(match)->has_rounds ? json_integer(max_int(left, 0)) : json_null(),
                      "code", room->code[0] ? room->code : NULL, "room",
                      room->name[0] ? room->name : NULL));
    }
    return request_answer(request, list);
}

static bool command_players(Request *request) {
    const Server *server = request->server;
    json_t *list = json_array();
    for (int peer = 0; peer < server->clients.capacity; peer++) {
        if (server->clients.items[peer].state == CLIENT_WELCOMED) {
            json_array_append_new(
                list, player_describe(&server->moderation, &server->clients.items[peer].member));
        }
    }
    return request_answer(request, list);
}

static bool command_servers(Request *request) {
    const Fleet *fleet = &request->server->fleet;
    if (fleet->id && !fleet->is_current) {
        return FAIL(&request->error, "the database does not answer, so the others are not known");
    }
    FleetServer own;
    fleet_describe_own(fleet, &own);
    json_t *list = json_pack("[o]", fleet_server_to_json(&own, false));
    for (int i = 0; i < fleet->other_count; i++) {
        json_array_append_new(list, fleet_server_to_json(&fleet->others[i], false));
    }
    return request_answer(request, list);
}

static void answer_sanctions(const StoreRequest *done) {
    request_answer_with_json(done, done->read_sanctions.result);
}

static bool list_sanctions(Request *request, SanctionKind kind) {
    return request_ask_store(request, (StoreRequest){.kind = READ_SANCTIONS,
                                                     .read_sanctions.kind = kind,
                                                     .reply = answer_sanctions});
}

static bool command_bans(Request *request) {
    return list_sanctions(request, SANCTION_BAN);
}

static bool command_mutes(Request *request) {
    return list_sanctions(request, SANCTION_MUTE);
}

static void answer_reports(const StoreRequest *done) {
    request_answer_with_json(done, done->read_reports.result);
}

static bool command_reports(Request *request) {
    enum { USUAL_REPORTS = 20 };
    int limit = request_number(request, "limit");
    return request_ask_store(request,
                             (StoreRequest){.kind = READ_REPORTS,
                                            .read_reports.limit = limit ? limit : USUAL_REPORTS,
                                            .reply = answer_reports});
}

static bool command_say(Request *request) {
    const char *text = request_text(request, "text");
    Room *room = NULL;
    if (!request_check_message(request) || !request_find_room(request, &room)) {
        return false;
    }
    room_manager_tell_from_operator(&request->server->rooms, room, text);
    if (!room) {
        fleet_announce(&request->server->fleet, json_pack("{ss}", "say", text));
    }
    log_line("debug: the operator said: %s", text);
    return request_answer(request, result_saying("Said."));
}

static bool command_close(Request *request) {
    Room *room = NULL;
    if (!request_check_reason(request) || !request_find_room(request, &room)) {
        return false;
    }
    if (!room) {
        return FAIL(&request->error, "name the room with --arena; 'arenas' lists their numbers");
    }
    int number = room->arena->number;
    moderation_close_room(
        &request->server->moderation, room,
        NOTICE(NOTICE_ROOM_CLOSED_BY_OPERATOR, .text = request_text(request, "reason")),
        clock_now());
    log_line("the operator closed arena %d", number);
    return request_answer(request, result_saying(text_of("Closed arena %d.", number).text));
}

static bool command_drain(Request *request) {
    drain_start(&request->server->fleet);

    return request_answer(
        request, result_saying("Draining. The server stops when the rounds under way have ended."));
}

static void answer_leaderboard(const StoreRequest *done) {
    request_answer_with_json(done, done->read_leaderboard.result);
}

static bool read_leader_limit(Request *request, int *limit) {
    int asked = request_number(request, "limit");
    if (asked > MOST_LEADERS) {
        return FAIL(&request->error, "a leaderboard has at most %d lines", MOST_LEADERS);
    }
    *limit = asked ? asked : USUAL_LEADERS;
    return true;
}

static bool command_leaderboard(Request *request) {
    const char *by = request_text(request, "by");
    int limit = 0;
    if (!read_leader_limit(request, &limit)) {
        return false;
    }
    const Statistic *statistic = leaderboard_find(by);
    if (!statistic) {
        return FAIL(&request->error, "there is no leaderboard by '%.60s'", by);
    }
    ReadLeaderboard read = {.statistic = statistic, .limit = limit};
    return request_ask_store(request, (StoreRequest){.kind = READ_LEADERBOARD,
                                                     .read_leaderboard = read,
                                                     .reply = answer_leaderboard});
}

static void answer_daily(const StoreRequest *done) {
    request_answer_with_json(done, done->read_daily_board.result);
}

static bool command_daily(Request *request) {
    const char *date = request_text(request, "date");
    ReadDailyBoard read = {.day = day_in_utc(time(NULL))};
    if (!read_leader_limit(request, &read.limit) ||
        (date[0] && !day_parse(date, &read.day, &request->error))) {
        return false;
    }
    return request_ask_store(
        request,
        (StoreRequest){.kind = READ_DAILY_BOARD, .read_daily_board = read, .reply = answer_daily});
}

static const struct {
    const char *name;
    bool (*run)(Request *request);
} COMMANDS[] = {{"arenas", command_arenas},   {"players", command_players},
                {"bans", command_bans},       {"mutes", command_mutes},
                {"reports", command_reports}, {"say", command_say},
                {"kick", command_kick},       {"ban", command_ban},
                {"unban", command_unban},     {"mute", command_mute},
                {"unmute", command_unmute},   {"leaderboard", command_leaderboard},
                {"export", command_export},   {"erase", command_erase},
                {"drain", command_drain},     {"servers", command_servers},
                {"find", command_find},       {"tell", command_tell},
                {"close", command_close},     {"daily", command_daily}};

static bool run(Request *request) {
    const char *name = request_text(request, "command");
    for (int i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (strcmp(name, COMMANDS[i].name) == 0) {
            return COMMANDS[i].run(request);
        }
    }
    return FAIL(&request->error, "this server has no command '%.60s'", name);
}

static void run_with_named_key(const StoreRequest *done) {
    const CommandTarget *target = done->context;
    json_t *fields = json_incref(admin_server_request(target->admin, done->ticket));
    const NameOwner *owner = &done->read_named_key.result;
    Request request = {.admin = target->admin,
                       .server = target->server,
                       .backup_folder = target->backup_folder,
                       .ticket = done->ticket,
                       .fields = fields,
                       .named_key = owner->found ? &owner->key : NULL};
    if (fields && !run(&request)) {
        admin_server_refuse(target->admin, done->ticket, request.error.text);
    }
    json_decref(fields);
}

bool commands_run(Request *request, CommandTarget *target) {
    const char *command = request_text(request, "command");
    bool unmutes = strcmp(command, "unmute") == 0;
    ReadNamedKey read = {.prefers_sanctioned = unmutes || strcmp(command, "unban") == 0,
                         .kind = unmutes ? SANCTION_MUTE : SANCTION_BAN};
    if (!name_tidy(request_text(request, "who"), read.name, sizeof read.name, &request->error)) {
        return run(request);
    }
    StoreRequest query = {.kind = READ_NAMED_KEY,
                          .read_named_key = read,
                          .reply = run_with_named_key,
                          .context = target,
                          .ticket = request->ticket};
    store_add(request->server->store, &query);
    return true;
}
