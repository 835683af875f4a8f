#include "moderation/vote_commands.h"

#include <string.h>

#define VOTE_TIME (30 * SECOND)

typedef enum { STAGE_BEGAN, STAGE_OPEN, STAGE_PASSED, STAGE_FAILED } Stage;

// `asker` may be NULL after the first stage.
static Notice notice_about(const Vote *vote, Stage stage, const char *asker) {
    static const NoticeCode MAP_CODES[] = {NOTICE_MAP_VOTE_BEGAN, NOTICE_MAP_VOTE_OPEN,
                                           NOTICE_MAP_VOTE_PASSED, NOTICE_MAP_VOTE_FAILED};
    static const NoticeCode KICK_CODES[] = {NOTICE_KICK_VOTE_BEGAN, NOTICE_KICK_VOTE_OPEN,
                                            NOTICE_KICK_VOTE_PASSED, NOTICE_KICK_VOTE_FAILED};
    if (vote->map) {
        return NOTICE(MAP_CODES[stage], .name = asker, .subject = vote->map->space->map.name);
    }
    return NOTICE(KICK_CODES[stage], .name = asker, .subject = vote->target_name);
}

static void finish(Moderation *moderation, Room *room, bool passed, Nanos now) {
    Vote vote = room->vote;
    room->vote = (Vote){0};
    Text question = text_of("remove a player");
    if (vote.map) {
        question = text_of("play %s next", vote.map->space->map.name);
    } else if (moderation->clients->settings->logs_people) {
        question = text_of("remove %s", vote.target_name);
    }
    LOG_PLAY(room->arena, "arena %d: the vote to %s %s", room->arena->number, question.text,
             passed ? "passed" : "failed");
    room_tell(room, NULL, notice_about(&vote, passed ? STAGE_PASSED : STAGE_FAILED, NULL));
    if (passed && vote.map) {
        loaded_map_release(room->voted_map);
        room->voted_map = loaded_map_hold(vote.map);
    } else if (passed) {
        Barred barred = {.key = vote.target, .by_address = true, .address = vote.target_address};
        moderation_remove_from_room(moderation, room, barred, NOTICE(NOTICE_REMOVED_BY_VOTE), now);
    }
    vote_clear(&vote);
}

bool vote_command_cast(Moderation *moderation, const CommandCall *call, VoteChoice choice,
                       Notice *refusal) {
    Vote *vote = &call->room->vote;
    if (!vote->ends) {
        return REFUSE(refusal, NOTICE_NO_VOTE_OPEN);
    }
    if (!vote_cast(vote, &call->caller->key, choice)) {
        return REFUSE(refusal, NOTICE_CAME_AFTER_VOTE);
    }
    VoteCount count = vote_count(vote);
    if (count.outcome == VOTE_OPEN) {
        TELL(call->caller, NOTICE_VOTE_COUNTED, .number = count.yes, .total = count.needed);
    } else {
        finish(moderation, call->room, count.outcome == VOTE_YES, call->now);
    }
    return true;
}

static bool take_question(const CommandCall *call, Vote *vote, Notice *refusal) {
    if (call->command->kind == COMMAND_VOTE_MAP) {
        LoadedMap *loaded = command_call_find_map(call, call->command->maps[0], refusal);
        if (!loaded) {
            return false;
        }
        vote->map = loaded_map_hold(loaded);
        return true;
    }
    NamedPlayer target;
    if (!command_call_find_player(call, &target, refusal)) {
        return false;
    }
    if (!target.member || target.member->room != call->room || target.member->is_moderator) {
        return REFUSE(refusal, NOTICE_CANNOT_VOTE_OUT, .name = target.name);
    }
    vote->target = target.key;
    vote->target_address = target.member->address;
    memcpy(vote->target_name, target.name, sizeof vote->target_name);
    return true;
}

static bool begin(const CommandCall *call, Vote *vote, Notice *refusal) {
    for (int i = 0; i < call->room->member_count; i++) {
        const Member *member = call->room->members[i];
        if (!member->hello.bot && !member->hello.spectator) {
            vote_add_voter(vote, &member->key, member->address);
        }
    }
    vote_begin(vote, call->now + VOTE_TIME);
    if (vote_count(vote).outcome == VOTE_NO) {
        return REFUSE(refusal, NOTICE_VOTE_NEEDS_TWO_ADDRESSES);
    }
    if (!room_manager_allows(call->rooms, call->caller, LIMIT_VOTES, call->now)) {
        return REFUSE(refusal, NOTICE_VOTES_TOO_OFTEN);
    }
    return true;
}

bool vote_command_start(Moderation *moderation, const CommandCall *call, Notice *refusal) {
    Room *room = call->room;
    if (room->vote.ends) {
        *refusal = notice_about(&room->vote, STAGE_OPEN, NULL);
        return false;
    }
    if (moderation_find_mute(moderation, call->caller)) {
        return REFUSE(refusal, NOTICE_MUTED_CANNOT_START_VOTE);
    }
    Vote vote = {0};
    if (!take_question(call, &vote, refusal) || !begin(call, &vote, refusal)) {
        vote_clear(&vote);
        return false;
    }
    room->vote = vote;
    room_tell(room, NULL, notice_about(&vote, STAGE_BEGAN, call->caller->hello.name));
    return vote_command_cast(moderation, call, VOTE_YES, refusal);
}

void votes_finish_due(Moderation *moderation, Nanos now) {
    const RoomManager *rooms = moderation->clients->rooms;
    for (int i = 0; i < rooms->count; i++) {
        Room *room = rooms->items[i];
        if (!room->vote.ends) {
            continue;
        }
        VoteChoice outcome = vote_count(&room->vote).outcome;
        if (outcome != VOTE_OPEN || now > room->vote.ends) {
            finish(moderation, room, outcome == VOTE_YES, now);
        }
    }
}
