#include "moderation/moderation.h"

#include "arenas/arena_play.h"
#include "rooms/lobby_commands.h"
#include "system/log.h"

#include <string.h>

bool moderation_check_allowed(const Moderation *moderation, const Member *member, Notice *refusal) {
    if (!access_allows(&moderation->access, &member->key)) {
        return REFUSE(refusal, NOTICE_KEY_NOT_LISTED, .text = key_text(&member->key).text);
    }
    const Sanction *ban =
        sanctions_find(&moderation->sanctions[SANCTION_BAN], &member->key, member->address);
    if (ban) {
        *refusal = sanction_notice(SANCTION_BAN, ban);
        return false;
    }
    return true;
}

void moderation_set_access(Moderation *moderation, Access *access, Nanos now) {
    ClientTable *clients = moderation->clients;
    access_free(&moderation->access);
    moderation->access = *access;
    *access = (Access){0};
    for (Client *client = clients->items; client < clients->items + clients->capacity; client++) {
        if (client->state != CLIENT_WELCOMED) {
            continue;
        }
        Member *member = &client->member;
        bool is_moderator = key_list_has(&moderation->access.moderators, &member->key);
        // The description of their room has their rights.
        if (member->room && is_moderator != member->is_moderator) {
            client->wants_room = true;
        }
        member->is_moderator = is_moderator;
        Notice refusal;
        if (!moderation_check_allowed(moderation, member, &refusal)) {
            client_table_disconnect(clients, client, refusal, now);
        }
    }
}

const Sanction *moderation_find_mute(const Moderation *moderation, const Member *member) {
    return sanctions_find(&moderation->sanctions[SANCTION_MUTE], &member->key, member->address);
}

void moderation_note_mute(const Moderation *moderation, Member *member) {
    const Sanction *mute = moderation_find_mute(moderation, member);
    if (!mute) {
        member->muted_until_unix = 0;
    } else {
        member->muted_until_unix = mute->expires_unix ? mute->expires_unix : INT64_MAX;
    }
}

void moderation_take_chat(Moderation *moderation, Member *member, const char *text, Nanos now) {
    ClientTable *clients = moderation->clients;
    char first = text[strspn(text, " ")];
    if (!first) {
        return;
    }
    const Sanction *mute = moderation_find_mute(moderation, member);
    if (mute) {
        member_tell(member, sanction_notice(SANCTION_MUTE, mute));
    } else if (!room_manager_allows(clients->rooms, member, LIMIT_CHAT, now)) {
        TELL(member, NOTICE_CHAT_TOO_FAST);
    } else if (first == '/') {
        // It was meant as a command, and may be a report that others must not see.
        TELL(member, NOTICE_COMMAND_IN_CHAT);
    } else {
        client_log(clients, client_of(clients, member), "debug: arena %d: %s says: %s",
                   member->room->arena->number, member->hello.name, text);
        room_pass_on_chat(member->room, member, text);
    }
}

static bool covers(const SanctionTarget *target, const Client *client) {
    return client->state == CLIENT_WELCOMED &&
           target_covers(target, &client->member.key, client->member.address);
}

static void remove_maps_from(RoomManager *rooms, const SanctionTarget *target) {
    for (int i = 0; i < rooms->count; i++) {
        const Lobby *lobby = rooms->items[i]->lobby;
        if (lobby && lobby->host_map.map &&
            target_covers(target, &lobby->host_map.sender.key, lobby->host_map.address)) {
            lobby_remove_host_map(rooms, rooms->items[i]);
        }
    }
}

int moderation_disconnect(Moderation *moderation, const SanctionTarget *target, Notice notice,
                          Nanos now) {
    ClientTable *clients = moderation->clients;
    int count = 0;
    for (Client *client = clients->items; client < clients->items + clients->capacity; client++) {
        if (covers(target, client)) {
            client_table_disconnect(clients, client, notice, now);
            count++;
        }
    }
    for (int i = 0; i < clients->rooms->count; i++) {
        Room *room = clients->rooms->items[i];
        for (int j = room->kept_seat_count - 1; j >= 0; j--) {
            KeptSeat *seat = &room->kept_seats[j];
            if (target_covers(target, &seat->key, seat->address)) {
                room_drop_kept_seat(room, seat);
                count++;
            }
        }
    }
    return count;
}

void moderation_close_room(Moderation *moderation, Room *room, Notice notice, Nanos now) {
    ClientTable *clients = moderation->clients;
    arena_stop(room->arena, moderation->store);
    // The host came first as a rule, so nobody is told of a new one on the way out.
    while (room->member_count > 0) {
        client_table_disconnect(clients, client_of(clients, room->members[room->member_count - 1]),
                                notice, now);
    }
    room_manager_close(clients->rooms, room);
}

void moderation_remove_from_room(Moderation *moderation, Room *room, Barred barred, Notice notice,
                                 Nanos now) {
    room_bar(room, barred);
    for (int i = room->member_count - 1; i >= 0; i--) {
        if (key_equals(&room->members[i]->key, &barred.key)) {
            client_table_disconnect(moderation->clients,
                                    client_of(moderation->clients, room->members[i]), notice, now);
        }
    }
    room_drop_kept_seats_of(room, &barred.key);
}

bool moderation_forget(Moderation *moderation, const Key *key, Nanos now) {
    SanctionTarget target = {.is_key = true, .key = *key};
    int count = moderation_disconnect(moderation, &target, NOTICE(NOTICE_ERASED), now);
    remove_maps_from(moderation->clients->rooms, &target);
    // Otherwise the round under way would bring them back when it is saved.
    const RoomManager *rooms = moderation->clients->rooms;
    for (int i = 0; i < rooms->count; i++) {
        room_forget_player(rooms->items[i], key);
    }
    return count > 0;
}

bool moderation_enforce(Moderation *moderation, SanctionKind kind, const Sanction *sanction,
                        Nanos now) {
    sanctions_lift(&moderation->sanctions[kind], &sanction->target);
    if (!sanctions_add(&moderation->sanctions[kind], sanction)) {
        return false;
    }
    remove_maps_from(moderation->clients->rooms, &sanction->target);
    Notice notice = sanction_notice(kind, sanction);
    if (kind == SANCTION_BAN) {
        moderation_disconnect(moderation, &sanction->target, notice, now);
        return true;
    }
    ClientTable *clients = moderation->clients;
    for (Client *client = clients->items; client < clients->items + clients->capacity; client++) {
        if (covers(&sanction->target, client)) {
            moderation_note_mute(moderation, &client->member);
            member_tell(&client->member, notice);
        }
    }
    return true;
}

bool moderation_stop_enforcing(Moderation *moderation, SanctionKind kind,
                               const SanctionTarget *target) {
    bool was_in_force = sanctions_lift(&moderation->sanctions[kind], target);
    ClientTable *clients = moderation->clients;
    for (Client *client = clients->items; client < clients->items + clients->capacity; client++) {
        if (covers(target, client)) {
            moderation_note_mute(moderation, &client->member);
        }
    }
    return was_in_force;
}

Text moderation_actor(const Member *moderator) {
    if (!moderator) {
        return text_of("the operator");
    }
    return text_of("moderator %s with key %s", moderator->hello.name,
                   key_text(&moderator->key).text);
}

static SanctionChange change_by(const Member *moderator, SanctionKind kind,
                                const SanctionTarget *target) {
    SanctionChange change = {.kind = kind, .target = target_text(target)};
    if (moderator) {
        change.moderator = named_key_of(&moderator->key, moderator->hello.name);
    }
    return change;
}

bool moderation_impose(Moderation *moderation, const Member *moderator, SanctionKind kind,
                       const Sanction *sanction, Nanos now, SaveSanction *save) {
    *save = (SaveSanction){.change = change_by(moderator, kind, &sanction->target),
                           .expires_unix = sanction->expires_unix};
    memcpy(save->reason, sanction->reason, REASON_CAPACITY);
    if (!moderation_enforce(moderation, kind, sanction, now)) {
        return false;
    }
    Notice notice = sanction_notice(kind, sanction);
    const char *action = kind == SANCTION_BAN ? "banned" : "muted";
    if (moderation->clients->settings->logs_people) {
        log_line("%s %s %s, who is told: %s", moderation_actor(moderator).text, action,
                 save->change.target.text, notice_in_english(&notice).text);
    } else {
        log_line("%s %s someone", moderator ? "a moderator" : "the operator", action);
    }
    return true;
}

bool moderation_lift(Moderation *moderation, const Member *moderator, SanctionKind kind,
                     const SanctionTarget *target, SanctionChange *change) {
    *change = change_by(moderator, kind, target);
    if (!moderation_stop_enforcing(moderation, kind, target)) {
        return false;
    }
    const char *what = kind == SANCTION_BAN ? "ban" : "mute";
    if (moderation->clients->settings->logs_people) {
        log_line("%s lifted the %s of %s", moderation_actor(moderator).text, what,
                 change->target.text);
    } else {
        log_line("%s lifted a %s", moderator ? "a moderator" : "the operator", what);
    }
    return true;
}
