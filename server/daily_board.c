#include "server/daily_board.h"

#include "mapfile/daily.h"
#include "rules/quest.h"
#include "system/log.h"

#include <stdlib.h>

static bool wins(const Space *space, const MoveList *moves) {
    World world;
    Quest quest;
    world_init(&world, space, QUEST_MOST_SNAKES);
    quest_init(&quest, &world);
    bool won = quest_replay(&quest, &world, moves) && quest.board.won;
    quest_free(&quest);
    world_free(&world);
    return won;
}

static bool enter_solution(Server *server, const Member *member, const WantDaily *request,
                           Notice *refusal) {
    if (member->hello.bot) {
        return REFUSE(refusal, NOTICE_NEEDS_PERSON);
    }
    Map map;
    Error error;
    if (!daily_load(request->day, &map, &error)) {
        log_line("error: %s", error.text);
        return REFUSE(refusal, NOTICE_NO_DAILY_BOARD);
    }
    Space *space = space_create(&map);
    MoveList moves = {0};
    bool good = moves_parse(request->solution, &moves, &error) && wins(space, &moves);
    SaveDaily win = {.player = named_key_of(&member->key, member->hello.name),
                     .day = request->day,
                     .moves = moves.count,
                     .par = space->map.par,
                     .helped = request->helped,
                     .won_unix = time(NULL),
                     .is_for_board = true};
    free(moves.items);
    space_destroy(space);
    if (!good) {
        return REFUSE(refusal, NOTICE_DAILY_NOT_WON);
    }
    store_add(server->store, &(StoreRequest){.kind = SAVE_DAILY, .save_daily = win});
    return true;
}

static bool carry_out(Server *server, const Client *client, const WantDaily *request, Nanos now,
                      Notice *refusal) {
    const ServerSettings *settings = &server->settings;
    if (client->awaits_daily || client->stream.daily.size > 0 ||
        !room_manager_allows(&server->rooms, &client->member, LIMIT_DAILY, now)) {
        return REFUSE(refusal, NOTICE_DAILY_TOO_OFTEN);
    }
    // A player's own game keeps every day that they have won, which a board would drop.
    if (settings->solo && !request->solution[0]) {
        return true;
    }
    if (settings->solo || !settings->offers_mode[MODE_QUEST]) {
        return REFUSE(refusal, NOTICE_NO_DAILY_BOARD);
    }
    Day today = day_in_utc(time(NULL));
    if (!daily_board_is_open(request->day, today)) {
        return REFUSE(refusal, NOTICE_DAILY_CLOSED, .text = day_text(today).text);
    }
    return !request->solution[0] || enter_solution(server, &client->member, request, refusal);
}

void daily_board_take_request(Server *server, Client *client, const WantDaily *request, Nanos now) {
    Notice refusal;
    if (!carry_out(server, client, request, now, &refusal)) {
        member_tell(&client->member, refusal);
        return;
    }
    client->awaits_daily = true;
    client->daily_day = request->day;
    store_add(server->store,
              &(StoreRequest){.kind = READ_DAILY,
                              .read_daily = {.player = client->member.key, .day = request->day}});
}
