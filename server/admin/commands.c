#include "admin/commands.h"

#include "admin/request.h"
#include "base/alloc.h"
#include "daemon/reload.h"
#include "server/drain.h"
#include "system/text.h"
#include "system/words.h"

#include <string.h>

enum { USUAL_LEADERS = 20, MOST_LEADERS = 10000 };

// Leaves `arena` NULL when the request names none.
static bool find_arena(Request *request, const Arena **arena) {
    int number = request_number(request, "arena");
    for (int i = 0; i < request->server->arena_count; i++) {
        *arena = request->server->arenas[i]->number == number ? request->server->arenas[i] : *arena;
    }
    return !number || *arena || FAIL(&request->error, "no arena has the number %d", number);
}

static bool command_say(Request *request) {
    const char *text = request_text(request, "text");
    const Arena *arena = NULL;
    if (!text[0] || strlen(text) >= CHAT_CAPACITY || !text_is_printable(text)) {
        return FAIL(&request->error, "a message is one line of 1 to %d bytes of printable text",
                    CHAT_CAPACITY - 1);
    }
    if (!find_arena(request, &arena)) {
        return false;
    }
    server_announce(request->server, arena, text);
    log_line("the operator said: %s", text);
    return request_answer(request, result_saying("Said."));
}

static bool command_map(Request *request) {
    const char *maps = request_text(request, "map");
    int named_mode = words_find(ROUND_MODE_NAMES, request_text(request, "mode"));
    const Arena *arena = NULL;
    if (!find_arena(request, &arena)) {
        return false;
    }
    Mode mode = named_mode >= 0 ? (Mode)named_mode : request->server->settings.mode;
    if (arena && arena_is_quest(arena)) {
        return FAIL(&request->error, "arena %d is a quest", arena->number);
    }
    if (strlen(maps) >= MAP_LIST_CAPACITY) {
        return FAIL(&request->error, "a list of maps has at most %d bytes", MAP_LIST_CAPACITY - 1);
    }
    reload_start_map(request->daemon, request->ticket, maps, mode, arena ? arena->number : 0);
    return true;
}

static bool command_reload(Request *request) {
    reload_start(request->daemon, request->ticket);
    return true;
}

static bool command_drain(Request *request) {
    drain_start(request->server);
    log_line("draining");
    return request_answer(
        request, result_saying("Draining. The server stops when the rounds under way have ended."));
}

static bool command_leaderboard(Request *request) {
    const char *by = request_text(request, "by");
    int limit = request_number(request, "limit");
    if (limit > MOST_LEADERS) {
        return FAIL(&request->error, "a leaderboard has at most %d lines", MOST_LEADERS);
    }
    Ranking ranking = strcmp(by, "rating") == 0
                          ? RANKING_RATING
                          : (strcmp(by, "quests") == 0 ? RANKING_QUESTS : RANKING_SCORE);
    store_add(request->server->store,
              &(StoreRequest){READ_LEADERBOARD, .number = limit ? limit : USUAL_LEADERS,
                              .answer = (int)ranking, .ticket = request->ticket});
    return true;
}

static const struct {
    const char *name;
    bool (*run)(Request *request);
} COMMANDS[] = {{"status", command_status},   {"arenas", command_arenas},
                {"players", command_players}, {"bans", command_bans},
                {"mutes", command_mutes},     {"say", command_say},
                {"kick", command_kick},       {"ban", command_ban},
                {"unban", command_unban},     {"mute", command_mute},
                {"unmute", command_unmute},   {"map", command_map},
                {"reload", command_reload},   {"leaderboard", command_leaderboard},
                {"export", command_export},   {"erase", command_erase},
                {"drain", command_drain}};

void commands_run(void *context, int ticket, json_t *fields) {
    Daemon *daemon = context;
    Request request = {daemon, daemon->server, ticket, fields};
    const char *name = request_text(&request, "command");
    error_format(&request.error, "this server has no command '%.60s'", name);
    for (int i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (strcmp(name, COMMANDS[i].name) == 0 && COMMANDS[i].run(&request)) {
            return;
        }
    }
    admin_server_refuse(daemon->admin_server, ticket, request.error.text);
}

static json_t *result_of(Daemon *daemon, const StoreRequest *task) {
    if (task->kind == SAVE_SANCTION || task->kind == SAVE_LIFT) {
        static const char *const VERBS[][SANCTION_KINDS] = {{"Banned", "Muted"},
                                                            {"Unbanned", "Unmuted"}};
        Path sentence =
            path_of("%s %s.", VERBS[task->kind == SAVE_LIFT][task->number], task->subject);
        return json_pack("{ss ss}", "message", sentence.text, "who", task->subject);
    }
    json_t *found = task->text.size > 0 ? json_loads((const char *)task->text.data, 0, NULL) : NULL;
    if (task->kind != SAVE_ERASURE) {
        return found;
    }
    for (size_t i = 0; i < json_array_size(found); i++) {
        name_owners_release(&daemon->server->owners, json_string_value(json_array_get(found, i)),
                            &task->key);
    }
    const char *warning = "another program is reading the database, so the old rows are still in "
                          "its files; erase this key again when that has ended";
    return json_pack("{ss ss sb so? s[s*]}", "message",
                     task->answer ? "Erased." : "Nothing was stored about that key.", "who",
                     key_text(&task->key).text, "erased", task->answer, "names", found, "warnings",
                     task->number ? warning : NULL);
}

void commands_answer_store_reply(void *context, const StoreRequest *task) {
    Daemon *daemon = context;
    json_t *result = result_of(daemon, task);
    if (result) {
        admin_server_answer(daemon->admin_server, task->ticket, result);
    } else {
        admin_server_refuse(daemon->admin_server, task->ticket,
                            "the database could not be read; the server's log has the cause");
    }
}
