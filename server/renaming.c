#include "server/renaming.h"

#include "server/joining.h"
#include "server/newcomers.h"
#include "system/name.h"

#include <string.h>

static void take_wanted_name(const Server *server, Client *client) {
    Member *member = &client->member;
    client_log(&server->clients, client, "debug: arena %d: %s is now called %s",
               member->room->arena->number, member->hello.name, client->wanted_name);
    room_rename_member(member->room, member, client->wanted_name);
    client->wanted_name[0] = '\0';
}

static void refuse_wanted_name(Client *client, Notice refusal) {
    member_tell(&client->member, refusal);
    client->wanted_name[0] = '\0';
}

static bool check_not_muted(const Member *member, Notice *refusal) {
    if (member_is_muted(member)) {
        return REFUSE(refusal, NOTICE_MUTED_CANNOT_RENAME);
    }
    return true;
}

static bool ask_for_name(Server *server, Client *client, const char *typed, Nanos now,
                         Notice *refusal) {
    const Member *member = &client->member;
    char name[NAME_CAPACITY] = "";
    if (!name_tidy(typed, name, sizeof name, &(Error){0})) {
        return REFUSE(refusal, NOTICE_NAME_NOT_VALID);
    }
    if (strcmp(name, member->hello.name) == 0) {
        client->wanted_name[0] = '\0';
        TELL(member, NOTICE_YOU_ARE_RENAMED, .name = name);
        return true;
    }
    if (!check_not_muted(member, refusal)) {
        return false;
    }
    if (!room_manager_allows(&server->rooms, member, LIMIT_NAMES, now)) {
        return REFUSE(refusal, NOTICE_RENAMES_TOO_OFTEN);
    }
    memcpy(client->wanted_name, name, sizeof name);
    if (server->settings.solo) {
        take_wanted_name(server, client);
    } else {
        store_add(server->store,
                  &(StoreRequest){.kind = READ_ARRIVAL,
                                  .read_arrival.player = named_key_of(&member->key, name)});
    }
    return true;
}

bool renaming_take_command(Server *server, Client *client, const Command *command, Nanos now,
                           Notice *refusal) {
    Member *member = &client->member;
    if (command->colour != member->hello.colour || command->skin != member->hello.skin) {
        if (room_manager_allows(&server->rooms, member, LIMIT_LOOKS, now)) {
            room_change_look(member->room, member, command->colour, command->skin);
        } else {
            TELL(member, NOTICE_COMMANDS_TOO_FAST);
        }
    }
    return !command->name[0] || ask_for_name(server, client, command->name, now, refusal);
}

// They may have been muted while the database was asked.
static bool check_wanted_name(const Client *client, NameOwner owner, Notice *refusal) {
    if (owner.found && !key_equals(&owner.key, &client->member.key)) {
        return REFUSE(refusal, NOTICE_NAME_TAKEN, .name = client->wanted_name);
    }
    return check_not_muted(&client->member, refusal);
}

void renaming_take_lookup(Server *server, Client *client, const Arrival *found, Nanos now) {
    const Member *member = &client->member;
    Key name_hash = member_name_hash(client->wanted_name);
    NameOwner owner = joining_owner_of_name(server, &name_hash, found->name_owner);
    Notice refusal;
    if (!found->was_read) {
        refuse_wanted_name(client, NOTICE(NOTICE_RENAME_NOT_CHECKED));
    } else if (!check_wanted_name(client, owner, &refusal) ||
               !newcomers_admit(server, member, found, now, &refusal)) {
        refuse_wanted_name(client, refusal);
    } else if (found->name_owner.found) {
        take_wanted_name(server, client);
    } else {
        store_add(server->store, &(StoreRequest){.kind = SAVE_NAME,
                                                 .save_name.player = named_key_of(
                                                     &member->key, client->wanted_name)});
    }
}

void renaming_take_claim(Server *server, Client *client, NameOwner owner) {
    Notice refusal;
    if (!owner.found) {
        refuse_wanted_name(client, NOTICE(NOTICE_RENAME_NOT_CHECKED));
    } else if (!check_wanted_name(client, owner, &refusal)) {
        refuse_wanted_name(client, refusal);
    } else {
        take_wanted_name(server, client);
    }
}
