#include "admin/commands.h"

#include "admin/moderation.h"
#include "admin/reports.h"
#include "base/alloc.h"
#include "clients/chat.h"
#include "clients/drain.h"
#include "system/log.h"
#include "system/text.h"

#include <string.h>

enum { USUAL_LEADERS = 20, MOST_LEADERS = 10000 };

static bool command_say(Request *request) {
    const char *text = request_text(request, "text");
    const Arena *arena = NULL;
    if (!text[0] || strlen(text) >= CHAT_CAPACITY || !text_is_printable(text)) {
        return FAIL(&request->error, "a message is one line of 1 to %d bytes of printable text",
                    CHAT_CAPACITY - 1);
    }
    if (!request_find_arena(request, &arena)) {
        return false;
    }
    chat_announce(&request->server->clients, arena, text);
    log_line("the operator said: %s", text);
    return request_answer(request, result_saying("Said."));
}

static bool command_drain(Request *request) {
    drain_start(&request->server->clients);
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
    return request_ask_store(request,
                             (StoreRequest){READ_LEADERBOARD,
                                            .leaderboard = {ranking, limit ? limit : USUAL_LEADERS},
                                            .reply = request_answer_with_json});
}

static const struct {
    const char *name;
    bool (*run)(Request *request);
} COMMANDS[] = {{"arenas", command_arenas},
                {"players", command_players},
                {"bans", command_bans},
                {"mutes", command_mutes},
                {"say", command_say},
                {"kick", command_kick},
                {"ban", command_ban},
                {"unban", command_unban},
                {"mute", command_mute},
                {"unmute", command_unmute},
                {"leaderboard", command_leaderboard},
                {"export", command_export},
                {"erase", command_erase},
                {"drain", command_drain}};

bool commands_run(Request *request) {
    const char *name = request_text(request, "command");
    for (int i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (strcmp(name, COMMANDS[i].name) == 0) {
            return COMMANDS[i].run(request);
        }
    }
    return FAIL(&request->error, "this server has no command '%.60s'", name);
}
