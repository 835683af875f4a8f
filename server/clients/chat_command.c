#include "clients/chat_command.h"

#include "clients/admission.h"
#include "clients/chat.h"
#include "mapfile/map_parser.h"
#include "system/name.h"

#include <string.h>

Path chat_command_word(ChatCommand *command) {
    size_t size = strcspn(command->rest, " ");
    Path word = path_of("%.*s", (int)size, command->rest);
    command->rest += size + strspn(command->rest + size, " ");
    return word;
}

static void take_client(NamedPlayer *player, Client *client) {
    *player = (NamedPlayer){client, client->key};
    memcpy(player->name, client->hello.name, sizeof player->name);
}

// Returns how many different keys it may mean, counting to two.
static int find_players(const ChatCommand *command, const char *typed, NamedPlayer *player) {
    ClientTable *clients = command->clients;
    bool anywhere = client_is_moderator(clients, command->client);
    Key hash = admission_name_hash(typed);
    int found = 0;
    for (Client *other = clients->items; other < clients->items + clients->capacity; other++) {
        if (!other->arena || (!anywhere && other->arena != command->arena)) {
            continue;
        }
        if (typed[0] == '#' && strcmp(typed, client_id_text(other).text) == 0) {
            take_client(player, other);
            return 1;
        }
        if (key_equals(&hash, &other->name_hash) && (!found || other != command->client)) {
            found += !found || !key_equals(&player->key, &other->key);
            take_client(player, other);
        }
    }
    const ArenaPeople *people = &command->arena->people;
    for (int i = people->line_count - 1; !found && i >= 0; i--) {
        found = names_match(people->lines[i].name, typed);
        *player = (NamedPlayer){NULL, people->lines[i].key};
        memcpy(player->name, people->lines[i].name, sizeof player->name);
    }
    return found;
}

bool chat_command_player(ChatCommand *command, NamedPlayer *player) {
    const char *text = command->rest;
    for (int size = min_int((int)strlen(text), NAME_CAPACITY - 1); size > 0; size--) {
        int found = strchr(" ", text[size]) && text[size - 1] != ' '
                        ? find_players(command, path_of("%.*s", size, text).text, player)
                        : 0;
        if (found > 1) {
            return FAIL(&command->answer,
                        "Two players have that name. Choose one under Players, in the menu.");
        }
        if (found) {
            command->rest += size + strspn(text + size, " ");
            return true;
        }
    }
    *player = (NamedPlayer){0};
    return FAIL(&command->answer,
                text[0] ? "Nobody here is called %.100s." : "Say whom you mean.%s", text);
}

bool chat_command_check_version(ChatCommand *command, int version) {
    const ClientTable *clients = command->clients;
    for (const Client *other = clients->items; other < clients->items + clients->capacity;
         other++) {
        if (other->arena == command->arena && other->hello.newest_version < version) {
            return FAIL(&command->answer, "%s has a game that is too old for that.",
                        other->hello.name);
        }
    }
    return true;
}

LoadedMap *chat_command_map(ChatCommand *command, const char *typed) {
    LoadedMap *loaded = arena_manager_find_choice(command->clients->arenas, command->arena, typed);
    if (!loaded) {
        error_format(&command->answer, "No map here is called '%.100s'. /maps lists them.", typed);
    }
    return loaded && chat_command_check_version(command, map_version(&loaded->space->map)) ? loaded
                                                                                           : NULL;
}

void chat_command_tell(const ChatCommand *command, const char *text) {
    chat_tell(command->clients, (int)(command->client - command->clients->items), text);
}
