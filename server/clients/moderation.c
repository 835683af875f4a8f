#include "clients/moderation.h"

#include "clients/chat.h"
#include "clients/seating.h"

#include <string.h>

int moderation_reach(ClientTable *clients, const SanctionTarget *target, DisconnectReason reason,
                     const char *sentence, Nanos now) {
    int count = 0;
    for (int peer = 0; peer < clients->capacity; peer++) {
        const Client *client = &clients->items[peer];
        if (client->state != CLIENT_WELCOMED ||
            !target_covers(target, &client->key, client->address)) {
            continue;
        }
        count++;
        if (reason) {
            Disconnect last_word;
            disconnect_set(&last_word, reason, "%s", sentence);
            departure_force(clients, peer, &last_word, now);
        } else {
            chat_tell(clients, peer, sentence);
        }
    }
    return count;
}

void moderation_remove(ClientTable *clients, Arena *arena, Barred barred, const char *sentence,
                       Nanos now) {
    Disconnect last_word;
    disconnect_set(&last_word, DISCONNECT_KICKED, "%s", sentence);
    arena_people_bar(&arena->people, barred);
    for (int peer = 0; peer < clients->capacity; peer++) {
        if (clients->items[peer].arena == arena &&
            key_equals(&clients->items[peer].key, &barred.key)) {
            departure_force(clients, peer, &last_word, now);
        }
    }
    for (int i = clients->reserved.count - 1; i >= 0; i--) {
        ReservedSeat *seat = &clients->reserved.items[i];
        if (seat->arena == arena && key_equals(&seat->key, &barred.key)) {
            reserved_seats_drop(&clients->reserved, seat);
        }
    }
}

Path moderation_actor(const Client *moderator) {
    return moderator ? path_of("moderator %s with key %s", moderator->hello.name,
                               key_text(&moderator->key).text)
                     : path_of("the operator");
}

bool moderation_enforce(ClientTable *clients, SanctionKind kind, const Sanction *sanction,
                        Nanos now) {
    sanctions_lift(&clients->sanctions[kind], &sanction->target);
    bool fits = sanctions_add(&clients->sanctions[kind], sanction);
    if (fits) {
        moderation_reach(clients, &sanction->target, kind == SANCTION_BAN ? DISCONNECT_BANNED : 0,
                         sanction_sentence(kind, sanction).text, now);
    }
    return fits;
}

bool moderation_forget(ClientTable *clients, const Key *key, Nanos now) {
    int count = moderation_reach(clients, &(SanctionTarget){true, *key}, DISCONNECT_KICKED,
                                 "Your data on this server has been erased.", now);
    // Or the round under way would bring them back when it is saved.
    for (int i = 0; i < clients->arenas->count; i++) {
        arena_forget_player(clients->arenas->items[i], key);
        arena_people_forget_lines(&clients->arenas->items[i]->people, key);
    }
    return count > 0;
}

static void describe_change(const Client *moderator, SanctionKind kind,
                            const SanctionTarget *target, SanctionChange *change) {
    change->kind = kind;
    change->target = target_text(target);
    if (moderator) {
        change->moderator = client_named_key(moderator);
    }
}

bool moderation_impose(ClientTable *clients, const Client *moderator, SanctionKind kind,
                       const Sanction *sanction, Nanos now, SaveSanction *save, Error *error) {
    describe_change(moderator, kind, &sanction->target, &save->change);
    save->expires_unix = sanction->expires_unix;
    memcpy(save->reason, sanction->reason, REASON_CAPACITY);
    // Enforcing it may end the moderator's own connection.
    Path actor = moderation_actor(moderator);
    if (!moderation_enforce(clients, kind, sanction, now)) {
        return FAIL(error, "there are %d of them already, which is the limit", MOST_SANCTIONS);
    }
    log_line("%s %s %s, who is told: %s", actor.text, kind == SANCTION_BAN ? "banned" : "muted",
             save->change.target.text, sanction_sentence(kind, sanction).text);
    return true;
}

bool moderation_lift(ClientTable *clients, const Client *moderator, SanctionKind kind,
                     const SanctionTarget *target, SanctionChange *save) {
    describe_change(moderator, kind, target, save);
    bool lifted = sanctions_lift(&clients->sanctions[kind], target);
    if (lifted) {
        log_line("%s lifted the %s of %s", moderation_actor(moderator).text,
                 kind == SANCTION_BAN ? "ban" : "mute", save->target.text);
    }
    return lifted;
}
