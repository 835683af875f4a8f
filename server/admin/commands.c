#include "admin/commands.h"

#include "admin/fleet_commands.h"
#include "admin/moderation.h"
#include "admin/reports.h"
#include "base/alloc.h"
#include "fleet/drain.h"
#include "system/log.h"
#include "system/name.h"

#include <string.h>

enum { USUAL_LEADERS = 20, MOST_LEADERS = 10000 };

static bool command_say(Request *request) {
    const char *text = request_text(request, "text");
    const Room *room = NULL;
    if (!request_check_line(request, "text") || !request_find_room(request, &room)) {
        return false;
    }
    room_manager_tell_from_operator(&request->server->rooms, room, text);
    if (!room) {
        fleet_announce(&request->server->fleet, json_pack("{ss}", "say", text));
    }
    log_line("the operator said: %s", text);
    return request_answer(request, result_saying("Said."));
}

static bool command_drain(Request *request) {
    drain_start(&request->server->fleet);

    return request_answer(
        request, result_saying("Draining. The server stops when the rounds under way have ended."));
}

static void answer_leaderboard(const StoreRequest *done) {
    request_answer_with_json(done, done->read_leaderboard.result);
}

static bool command_leaderboard(Request *request) {
    const char *by = request_text(request, "by");
    int limit = request_number(request, "limit");
    if (limit > MOST_LEADERS) {
        return FAIL(&request->error, "a leaderboard has at most %d lines", MOST_LEADERS);
    }

    const Statistic *statistic = leaderboard_find(by);
    if (!statistic) {
        return FAIL(&request->error, "there is no leaderboard by '%.60s'", by);
    }
    ReadLeaderboard read = {.statistic = statistic, .limit = limit ? limit : USUAL_LEADERS};
    return request_ask_store(request, (StoreRequest){.kind = READ_LEADERBOARD,
                                                     .read_leaderboard = read,
                                                     .reply = answer_leaderboard});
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
                {"find", command_find},       {"tell", command_tell}};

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
    Request request = {target->admin, target->server, done->ticket, fields,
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
