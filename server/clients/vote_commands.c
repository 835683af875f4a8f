#include "clients/vote_commands.h"

#include "clients/chat.h"
#include "clients/moderation.h"

#include <string.h>
#include <strings.h>

#define VOTE_TIME (30 * SECOND)
static const Rate VOTES_STARTED = {120 * SECOND, 2};

static Path question_of(const Vote *vote) {
    return vote->map ? path_of("play %s next", vote->map->space->map.name)
                     : path_of("remove %s", vote->target_name);
}

static void finish(ClientTable *clients, Arena *arena, bool passed, Nanos now) {
    Vote vote = arena->vote;
    arena->vote = (Vote){0};
    Path question = question_of(&vote);
    LOG_PLAY(arena, "arena %d: the vote to %s %s", arena->number, question.text,
             passed ? "passed" : "failed");
    chat_announce(clients, arena,
                  path_of("The vote to %s %s.", question.text, passed ? "passed" : "failed").text);
    if (passed && vote.map) {
        loaded_map_release(arena->voted_map);
        arena->voted_map = loaded_map_hold(vote.map);
    } else if (passed) {
        moderation_remove(clients, arena, (Barred){vote.target, true, vote.target_address},
                          "The other players voted to remove you from that arena.", now);
    }
    vote_clear(&vote);
}

static bool cast(ChatCommand *command, VoteChoice choice) {
    Vote *vote = &command->arena->vote;
    if (!vote->ends) {
        return FAIL(&command->answer, "No vote is open.");
    }
    if (!vote_cast(vote, &command->client->key, choice)) {
        return FAIL(&command->answer, "Only those who were here when it began have a vote.");
    }
    VoteCount count = vote_count(vote);
    if (count.outcome == VOTE_OPEN) {
        error_format(&command->answer, "Counted. It has %d of the %d votes that it needs.",
                     count.yes, count.needed);
    } else {
        finish(command->clients, command->arena, count.outcome == VOTE_YES, command->now);
    }
    return true;
}

bool command_yes(ChatCommand *command) {
    return cast(command, VOTE_YES);
}

bool command_no(ChatCommand *command) {
    return cast(command, VOTE_NO);
}

static bool take_question(ChatCommand *command, Vote *vote) {
    Path kind = chat_command_word(command);
    NamedPlayer target;
    if (strcasecmp(kind.text, "map") == 0) {
        LoadedMap *loaded = chat_command_map(command, command->rest);
        vote->map = loaded ? loaded_map_hold(loaded) : NULL;
        return loaded;
    }
    if (strcasecmp(kind.text, "kick") != 0) {
        return FAIL(&command->answer, "Say /vote kick NAME, or /vote map MAP.");
    }
    if (!chat_command_player(command, &target)) {
        return false;
    }
    if (!target.client || target.client->arena != command->arena ||
        client_is_moderator(command->clients, target.client)) {
        return FAIL(&command->answer, "%s cannot be voted out of this arena.", target.name);
    }
    *vote = (Vote){.target = target.key, .target_address = target.client->address};
    memcpy(vote->target_name, target.name, sizeof vote->target_name);
    return true;
}

static bool may_start(ChatCommand *command, Vote *vote) {
    ClientTable *clients = command->clients;
    for (const Client *other = clients->items; other < clients->items + clients->capacity;
         other++) {
        if (other->arena == command->arena && !other->hello.bot && !other->hello.spectator) {
            vote_add_voter(vote, &other->key, other->address);
        }
    }
    vote_begin(vote, command->now + VOTE_TIME);
    if (vote_count(vote).outcome == VOTE_NO) {
        return FAIL(&command->answer, "That takes players at two addresses, since each address has "
                                      "one vote. You can /report them.");
    }
    return client_is_within(clients, command->client, LIMIT_VOTES, VOTES_STARTED, VOTES_STARTED,
                            command->now) ||
           FAIL(&command->answer, "You have started votes too often. Wait two minutes.");
}

bool command_vote(ChatCommand *command) {
    Arena *arena = command->arena;
    const Client *client = command->client;
    Vote vote = {0};
    if (arena->vote.ends) {
        return FAIL(&command->answer, "The vote to %s is still open. Say /yes or /no.",
                    question_of(&arena->vote).text);
    }
    if (sanctions_find(&command->clients->sanctions[SANCTION_MUTE], &client->key,
                       client->address)) {
        return FAIL(&command->answer, "You cannot start a vote while you are muted.");
    }
    if (!take_question(command, &vote) || !may_start(command, &vote)) {
        vote_clear(&vote);
        return false;
    }
    arena->vote = vote;
    chat_announce(
        command->clients, arena,
        path_of("Vote: %s? Say /yes or /no. %s asks.", question_of(&vote).text, client->hello.name)
            .text);
    return cast(command, VOTE_YES);
}

void votes_expire(ClientTable *clients, Nanos now) {
    for (int i = 0; i < clients->arenas->count; i++) {
        Arena *arena = clients->arenas->items[i];
        if (arena->vote.ends && now > arena->vote.ends) {
            finish(clients, arena, false, now);
        }
    }
}
