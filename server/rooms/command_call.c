#include "rooms/command_call.h"

#include "base/numbers.h"
#include "system/name.h"

#include <string.h>

typedef enum {
    RIGHT_ANYONE,
    RIGHT_PERSON,
    RIGHT_IN_LOBBY,
    RIGHT_WITH_HOST_MAP,
    RIGHT_VOTER,
    RIGHT_HOST,
    RIGHT_HOST_OR_MODERATOR,
    RIGHT_MODERATOR
} Right;

// This is the only table of rights. Games learn theirs from the description of their room.
static const Right RIGHTS[COMMAND_COUNT] = {
    [COMMAND_HELP] = RIGHT_ANYONE,
    [COMMAND_REPORT] = RIGHT_ANYONE,
    [COMMAND_LIST_MAPS] = RIGHT_ANYONE,
    [COMMAND_VOTE_KICK] = RIGHT_VOTER,
    [COMMAND_VOTE_MAP] = RIGHT_VOTER,
    [COMMAND_VOTE_YES] = RIGHT_VOTER,
    [COMMAND_VOTE_NO] = RIGHT_VOTER,
    [COMMAND_READY] = RIGHT_IN_LOBBY,
    [COMMAND_START] = RIGHT_HOST,
    [COMMAND_RETURN_TO_LOBBY] = RIGHT_HOST,
    [COMMAND_SET] = RIGHT_HOST,
    [COMMAND_SET_MAPS] = RIGHT_HOST,
    [COMMAND_MAKE_HOST] = RIGHT_HOST,
    [COMMAND_KICK] = RIGHT_HOST_OR_MODERATOR,
    [COMMAND_MUTE] = RIGHT_MODERATOR,
    [COMMAND_BAN] = RIGHT_MODERATOR,
    [COMMAND_UNMUTE] = RIGHT_MODERATOR,
    [COMMAND_UNBAN] = RIGHT_MODERATOR,
    [COMMAND_LIST_REPORTS] = RIGHT_MODERATOR,
    [COMMAND_SET_PROFILE] = RIGHT_PERSON,
    [COMMAND_REPORT_MAP] = RIGHT_WITH_HOST_MAP,
};

static bool check_voter(const ServerSettings *settings, const Member *member, Notice *refusal) {
    if (member->room->lobby || !room_rules(member->room)->has_rounds) {
        return REFUSE(refusal, NOTICE_NO_VOTES_IN_ROOM);
    }
    if (member->hello.bot || member->hello.spectator) {
        return REFUSE(refusal, NOTICE_ONLY_PLAYERS_VOTE);
    }
    if (!settings->votes) {
        return REFUSE(refusal, NOTICE_NO_VOTES_ON_SERVER);
    }
    return true;
}

static bool check_right(const ServerSettings *settings, const Member *member, Right right,
                        Notice *refusal) {
    if (right == RIGHT_VOTER) {
        return check_voter(settings, member, refusal);
    }
    if (right == RIGHT_PERSON && member->hello.bot) {
        return REFUSE(refusal, NOTICE_NEEDS_PERSON);
    }
    if (right == RIGHT_IN_LOBBY && !member->room->lobby) {
        return REFUSE(refusal, NOTICE_NEEDS_LOBBY);
    }
    if (right == RIGHT_WITH_HOST_MAP &&
        (!member->room->lobby || !member->room->lobby->host_map.map)) {
        return REFUSE(refusal, NOTICE_NO_HOST_MAP);
    }
    if (right == RIGHT_HOST && !member_is_host(member)) {
        return REFUSE(refusal, NOTICE_NEEDS_HOST);
    }
    if (right == RIGHT_HOST_OR_MODERATOR && !member_is_host(member) && !member->is_moderator) {
        return REFUSE(refusal, NOTICE_NEEDS_HOST_OR_MODERATOR);
    }
    if (right == RIGHT_MODERATOR && !member->is_moderator) {
        return REFUSE(refusal, NOTICE_NEEDS_MODERATOR);
    }
    return true;
}

CommandSet command_call_allowed(const ServerSettings *settings, const Member *member) {
    CommandSet allowed = 0;
    for (int kind = 0; kind < COMMAND_COUNT; kind++) {
        Notice refusal;
        if (check_right(settings, member, RIGHTS[kind], &refusal)) {
            allowed |= (CommandSet)1 << kind;
        }
    }
    return allowed;
}

bool command_call_check_right(const CommandCall *call, Notice *refusal) {
    return check_right(call->rooms->settings, call->caller, RIGHTS[call->command->kind], refusal);
}

typedef enum { FOUND_NOBODY, FOUND_ONE, FOUND_SEVERAL } Found;

static void take_player(NamedPlayer *player, Member *member, const Key *key, const char *name) {
    player->member = member;
    player->key = *key;
    memcpy(player->name, name, sizeof player->name);
}

// Looks for the id if that is not 0, and otherwise for the name.
static Found find_member(const CommandCall *call, uint32_t id, const char *name,
                         NamedPlayer *player) {
    Room *const *rooms = call->caller->is_moderator ? call->rooms->items : &call->room;
    int room_count = call->caller->is_moderator ? call->rooms->count : 1;
    Key name_hash = member_name_hash(name);
    Found found = FOUND_NOBODY;
    for (int i = 0; i < room_count; i++) {
        for (int j = 0; j < rooms[i]->member_count; j++) {
            Member *member = rooms[i]->members[j];
            bool matches = id ? member->id == id : key_equals(&member->name_hash, &name_hash);
            // Someone who shares a name with the caller is more likely meant than the caller.
            if (!matches || (found && member == call->caller)) {
                continue;
            }
            if (found && !key_equals(&player->key, &member->key)) {
                return FOUND_SEVERAL;
            }
            take_player(player, member, &member->key, member->hello.name);
            found = FOUND_ONE;
        }
    }
    return found;
}

// A new name is no way out of a report or a kick that gives an old one.
static void take_remembered_player(NamedPlayer *player, const Room *room, const Key *key,
                                   const char *name) {
    for (int i = 0; i < room->member_count; i++) {
        Member *member = room->members[i];
        if (key_equals(&member->key, key)) {
            take_player(player, member, key, member->hello.name);
            return;
        }
    }
    take_player(player, NULL, key, name);
}

static bool find_leaver(const Room *room, const char *name, NamedPlayer *player) {
    for (int i = room->leaver_count - 1; i >= 0; i--) {
        if (names_match(room->leavers[i].name, name)) {
            take_remembered_player(player, room, &room->leavers[i].key, room->leavers[i].name);
            return true;
        }
    }
    return false;
}

static Found find_by_name(const CommandCall *call, const char *name, NamedPlayer *player) {
    const Room *room = call->room;
    Found found = find_member(call, 0, name, player);
    if (found) {
        return found;
    }

    for (int i = room->line_count - 1; i >= 0; i--) {
        if (names_match(room->lines[i].name, name)) {
            take_remembered_player(player, room, &room->lines[i].key, room->lines[i].name);
            return FOUND_ONE;
        }
    }
    // Without these, a second "/kick Ada 2" would find Ada.
    if (find_leaver(room, name, player)) {
        return FOUND_ONE;
    }
    if (!call->caller->is_moderator) {
        return FOUND_NOBODY;
    }
    for (int i = 0; i < call->rooms->count; i++) {
        if (find_leaver(call->rooms->items[i], name, player)) {
            return FOUND_ONE;
        }
    }
    return FOUND_NOBODY;
}

// Takes the most words that make a name.
static Found find_at_start(const CommandCall *call, const char *text, NamedPlayer *player) {
    for (int size = min_int((int)strlen(text), NAME_CAPACITY - 1); size > 0; size--) {
        bool ends_word = text[size - 1] != ' ' && (text[size] == ' ' || !text[size]);
        if (!ends_word) {
            continue;
        }
        Found found = find_by_name(call, text_of("%.*s", size, text).text, player);
        if (found) {
            player->reason = text + size + strspn(text + size, " ");
            return found;
        }
    }
    return FOUND_NOBODY;
}

bool command_call_find_player(const CommandCall *call, NamedPlayer *player, Notice *refusal) {
    const Command *command = call->command;
    *player = (NamedPlayer){.reason = command->text};
    if (command->player) {
        if (find_member(call, command->player, "", player) != FOUND_ONE) {
            return REFUSE(refusal, NOTICE_PLAYER_GONE);
        }
        return true;
    }
    const char *typed = command->name[0] ? command->name : command->text;
    if (!typed[0]) {
        return REFUSE(refusal, NOTICE_NO_PLAYER_NAMED);
    }
    Found found =
        command->name[0] ? find_by_name(call, typed, player) : find_at_start(call, typed, player);
    if (found == FOUND_SEVERAL) {
        return REFUSE(refusal, NOTICE_NAME_AMBIGUOUS);
    }
    if (found == FOUND_NOBODY) {
        return REFUSE(refusal, NOTICE_NO_SUCH_PLAYER, .text = typed);
    }
    return true;
}

LoadedMap *command_call_find_map(const CommandCall *call, const char *typed, Notice *refusal) {
    Rotation choices = room_manager_choices_in(call->rooms, call->room);
    LoadedMap *found = rotation_find_typed(&choices, typed);
    if (!found) {
        *refusal = NOTICE(NOTICE_NO_SUCH_MAP, .subject = typed);
    }
    return found;
}
