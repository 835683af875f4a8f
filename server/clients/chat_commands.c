#include "clients/chat_commands.h"

#include "base/alloc.h"
#include "clients/lobby_commands.h"
#include "clients/moderator_commands.h"
#include "clients/vote_commands.h"
#include "system/text.h"

#include <string.h>
#include <strings.h>

static const Rate COMMANDS_PER_KEY = {250 * MILLISECOND, 30};
static const Rate COMMANDS_PER_ADDRESS = {125 * MILLISECOND, 60};

typedef enum {
    RIGHT_ANYONE,
    RIGHT_IN_LOBBY,
    RIGHT_VOTER,
    RIGHT_HOST,
    RIGHT_HOST_OR_MODERATOR,
    RIGHT_MODERATOR
} Right;

static bool command_help(ChatCommand *command);
static bool command_maps(ChatCommand *command);

static const struct {
    const char *name;
    Right right;
    bool (*run)(ChatCommand *command);
    const char *arguments;
} COMMANDS[] = {
    {"/help", RIGHT_ANYONE, command_help, ""},
    {"/report", RIGHT_ANYONE, command_report, " NAME WHY"},
    {"/maps", RIGHT_ANYONE, command_maps, ""},
    {"/vote", RIGHT_VOTER, command_vote, " kick NAME, /vote map MAP"},
    {"/yes", RIGHT_VOTER, command_yes, ""},
    {"/no", RIGHT_VOTER, command_no, ""},
    {"/ready", RIGHT_IN_LOBBY, command_ready, ""},
    {"/start", RIGHT_HOST, command_start, ""},
    {"/lobby", RIGHT_HOST, command_lobby, ""},
    {"/set", RIGHT_HOST, command_set, " SETTING VALUE"},
    {"/host", RIGHT_HOST, command_host, " NAME"},
    {"/kick", RIGHT_HOST_OR_MODERATOR, command_kick_player, " NAME WHY"},
    {"/mute", RIGHT_MODERATOR, command_mute_player, " NAME TIME WHY"},
    {"/ban", RIGHT_MODERATOR, command_ban_player, " NAME TIME WHY"},
    {"/unmute", RIGHT_MODERATOR, command_unmute_player, " NAME"},
    {"/unban", RIGHT_MODERATOR, command_unban_player, " NAME"},
    {"/reports", RIGHT_MODERATOR, command_list_reports, ""},
};

// NULL if the player has it.
static const char *why_not(const ChatCommand *command, Right right) {
    const Client *client = command->client;
    bool moderates = client_is_moderator(command->clients, client);
    switch (right) {
    case RIGHT_IN_LOBBY:
        return command->arena->lobby ? NULL : "This arena has no lobby.";
    case RIGHT_VOTER:
        if (command->arena->lobby || arena_is_quest(command->arena)) {
            return "There are no votes in a quest, or in a room with a host.";
        }
        if (client->hello.bot || client->hello.spectator) {
            return "Only people who are playing can vote.";
        }
        return command->clients->settings->votes ? NULL : "This server has votes turned off.";
    case RIGHT_HOST:
        return client_is_host(client) ? NULL : "Only a room's host can do that.";
    case RIGHT_HOST_OR_MODERATOR:
        return moderates || client_is_host(client)
                   ? NULL
                   : "Only a moderator or a room's host can do that.";
    case RIGHT_MODERATOR:
        return moderates ? NULL : "Only a moderator can do that.";
    default:
        return NULL;
    }
}

// Sends the line first if the item would not fit in it.
static void add_to_answer(ChatCommand *command, const char *item) {
    Error *line = &command->answer;
    if (strlen(line->text) + strlen(item) + 2 >= CHAT_CAPACITY) {
        chat_command_tell(command, line->text);
        line->text[0] = '\0';
    }
    error_format(line, "%s%s%s", line->text, line->text[0] ? ", " : "", item);
}

static bool command_help(ChatCommand *command) {
    for (int i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (!why_not(command, COMMANDS[i].right)) {
            add_to_answer(command, path_of("%s%s", COMMANDS[i].name, COMMANDS[i].arguments).text);
        }
    }
    return true;
}

static bool command_maps(ChatCommand *command) {
    const ArenaManager *arenas = command->clients->arenas;
    const Rotation *choices = arena_manager_choices(arenas, command->arena);
    const Rotation *own = arena_manager_rotation(arenas, &command->arena->settings);
    for (int i = 0; i < choices->count + own->count; i++) {
        const char *id =
            (i < choices->count ? choices->maps[i] : own->maps[i - choices->count])->id;
        if (i < choices->count || !rotation_find(choices, id)) {
            add_to_answer(command, id);
        }
    }
    return true;
}

static bool run(ChatCommand *command) {
    Path name = chat_command_word(command);
    if (!client_is_within(command->clients, command->client, LIMIT_COMMANDS, COMMANDS_PER_KEY,
                          COMMANDS_PER_ADDRESS, command->now)) {
        return FAIL(&command->answer, "That was not done. You are giving commands too fast.");
    }
    for (int i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (strcasecmp(name.text, COMMANDS[i].name) == 0) {
            const char *refusal = why_not(command, COMMANDS[i].right);
            return refusal ? FAIL(&command->answer, "%s", refusal) : COMMANDS[i].run(command);
        }
    }
    return FAIL(&command->answer, "There is no command %.60s. /help lists them.", name.text);
}

void chat_commands_run(ClientTable *clients, int peer, const char *text, Nanos now) {
    char line[CHAT_CAPACITY];
    text_copy_printable(line, sizeof line, text + strspn(text, " "));
    for (size_t end = strlen(line); line[end - 1] == ' ';) {
        line[--end] = '\0';
    }
    Client *client = &clients->items[peer];
    ChatCommand command = {clients, client, client->arena, line, now};
    run(&command);
    if (command.answer.text[0] && client->arena) {
        chat_command_tell(&command, command.answer.text);
    }
}
