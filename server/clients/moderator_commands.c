#include "clients/moderator_commands.h"

#include "base/alloc.h"
#include "clients/chat.h"
#include "clients/moderation.h"
#include "system/name.h"
#include "system/text.h"

#include <ctype.h>
#include <jansson.h>
#include <sodium.h>
#include <string.h>
#include <time.h>

enum { REPORTS_SHOWN = 5 };
static const Rate REPORTS_PER_KEY = {60 * SECOND, 3};
static const Rate REPORTS_PER_ADDRESS = {60 * SECOND, 6};

// It is never lost for want of a name, since the player may have gone.
bool command_report(ChatCommand *command) {
    ClientTable *clients = command->clients;
    const Client *client = command->client;
    if (!command->rest[0]) {
        return FAIL(&command->answer, "Say /report NAME and what they did.");
    }
    if (!client_is_within(clients, client, LIMIT_REPORTS, REPORTS_PER_KEY, REPORTS_PER_ADDRESS,
                          command->now)) {
        return FAIL(&command->answer, "That was not sent. You can make a report a minute.");
    }
    NamedPlayer about;
    bool named = chat_command_player(command, &about);
    command->answer = (Error){0};
    StoreRequest request = {
        .kind = SAVE_REPORT,
        .save_report = {.reporter = client_named_key(client),
                        .made_unix = time(NULL),
                        .about = named_key_of(&about.key, named ? about.name : ""),
                        .lines = alloc_zeroed(MOST_REPORTED_LINES, sizeof(SpokenLine)),
                        .line_count = command->arena->people.line_count}};
    SaveReport *report = &request.save_report;
    randombytes_buf(&report->token, sizeof report->token);
    text_copy_printable(
        report->text, CHAT_CAPACITY,
        path_of("%s%s%s", report->about.name, named && command->rest[0] ? " " : "", command->rest)
            .text);
    for (int i = 0; i < report->line_count; i++) {
        report->lines[i] = command->arena->people.lines[i];
    }
    Path news = path_of("%s reports in arena %d: %s", client->hello.name, command->arena->number,
                        report->text);
    log_line("%s", news.text);
    for (int peer = 0; peer < clients->capacity; peer++) {
        const Client *other = &clients->items[peer];
        if (other->arena && client_is_moderator(clients, other) &&
            !key_equals(&other->key, &about.key)) {
            chat_tell(clients, peer, news.text);
        }
    }
    store_add(clients->store, &request);
    return true;
}

bool command_list_reports(ChatCommand *command) {
    StoreRequest request = {
        .kind = READ_REPORTS,
        .read_reports = {.moderator = command->client->key, .limit = REPORTS_SHOWN}};
    store_add(command->clients->store, &request);
    return true;
}

static bool take_offender(ChatCommand *command, NamedPlayer *offender) {
    if (!chat_command_player(command, offender)) {
        return false;
    }
    if (key_equals(&offender->key, &command->client->key)) {
        return FAIL(&command->answer, "That is you.");
    }
    return !key_list_has(&command->clients->access.moderators, &offender->key) ||
           FAIL(&command->answer, "%s is a moderator. Only the operator can do that.",
                offender->name);
}

bool command_kick_player(ChatCommand *command) {
    NamedPlayer offender;
    if (!take_offender(command, &offender)) {
        return false;
    }
    const char *why = command->rest;
    if (client_is_host(command->client) &&
        (!offender.client || offender.client->arena == command->arena)) {
        LOG_PLAY(command->arena, "arena %d: its host, %s, removed %s", command->arena->number,
                 command->client->hello.name, offender.name);
        moderation_remove(
            command->clients, command->arena, (Barred){offender.key},
            path_of("The host removed you from the room%s%s", why[0] ? ": " : ".", why).text,
            command->now);
    } else if (offender.client) {
        log_line("%s kicked %s with key %s: %s", moderation_actor(command->client).text,
                 offender.name, key_text(&offender.key).text, why);
        moderation_reach(
            command->clients, &(SanctionTarget){true, offender.key}, DISCONNECT_KICKED,
            path_of("A moderator removed you from the game%s%s", why[0] ? ": " : ".", why).text,
            command->now);
    } else {
        return FAIL(&command->answer, "%s has left.", offender.name);
    }
    error_format(&command->answer, "Removed %s.", offender.name);
    return true;
}

static bool impose(ChatCommand *command, SanctionKind kind) {
    NamedPlayer offender;
    int seconds = 0;
    if (!take_offender(command, &offender)) {
        return false;
    }
    // A time that was taken for a reason would ban for good someone who was meant for an hour.
    if (isdigit((unsigned char)command->rest[0]) &&
        !text_to_seconds(chat_command_word(command).text, &seconds)) {
        return FAIL(&command->answer, "A time is one word, such as 30m, 12h or 7d.");
    }
    Sanction sanction = {{true, offender.key}, .expires_unix = seconds ? time(NULL) + seconds : 0};
    text_copy_printable(sanction.reason, sizeof sanction.reason, command->rest);
    StoreRequest save = {.kind = SAVE_SANCTION};
    memcpy(save.save_sanction.change.target_name, offender.name, NAME_CAPACITY);
    if (!moderation_impose(command->clients, command->client, kind, &sanction, command->now,
                           &save.save_sanction, &command->answer)) {
        return false;
    }
    store_add(command->clients->store, &save);
    return true;
}

bool command_mute_player(ChatCommand *command) {
    return impose(command, SANCTION_MUTE);
}

bool command_ban_player(ChatCommand *command) {
    return impose(command, SANCTION_BAN);
}

static bool ask_to_lift(ChatCommand *command, SanctionKind kind) {
    ReadNamedKey read = {
        .moderator = command->client->key, .prefers_sanctioned = true, .kind = kind};
    if (!name_tidy(command->rest, read.name, sizeof read.name, &command->answer)) {
        return false;
    }
    store_add(command->clients->store,
              &(StoreRequest){.kind = READ_NAMED_KEY, .read_named_key = read});
    return true;
}

bool command_unmute_player(ChatCommand *command) {
    return ask_to_lift(command, SANCTION_MUTE);
}

bool command_unban_player(ChatCommand *command) {
    return ask_to_lift(command, SANCTION_BAN);
}

static void list_reports(const ChatCommand *command, const char *json) {
    json_t *reports = json_loads(json ? json : "", 0, NULL);
    if (json_array_size(reports) == 0) {
        chat_command_tell(command, reports ? "There are no reports."
                                           : "The reports cannot be read just now.");
    }
    for (size_t i = json_array_size(reports); i-- > 0;) {
        const char *made_at = "";
        const char *name = "";
        const char *text = "";
        json_unpack(json_array_get(reports, i), "{ss ss ss}", "made_at", &made_at, "name", &name,
                    "text", &text);
        chat_command_tell(command, path_of("%.16s, %s: %s", made_at, name, text).text);
    }
    json_decref(reports);
}

static void lift(const ChatCommand *command, const ReadNamedKey *found) {
    StoreRequest save = {.kind = SAVE_LIFT};
    memcpy(save.save_lift.target_name, found->name, NAME_CAPACITY);
    if (found->result.found && !key_equals(&found->result.key, &found->moderator) &&
        moderation_lift(command->clients, command->client, found->kind,
                        &(SanctionTarget){true, found->result.key}, &save.save_lift)) {
        store_add(command->clients->store, &save);
    } else {
        chat_command_tell(command, path_of("%s has no %s that you can lift.", found->name,
                                           found->kind == SANCTION_BAN ? "ban" : "mute")
                                       .text);
    }
}

void moderator_commands_take_reply(ClientTable *clients, Client *client, const StoreRequest *done) {
    static const char *const VERBS[][SANCTION_KINDS] = {{"Banned", "Muted"},
                                                        {"Unbanned", "Unmuted"}};
    const ChatCommand command = {clients, client};
    if (done->kind == SAVE_REPORT) {
        chat_command_tell(&command, "Your report has been saved, with the latest chat. Only "
                                    "moderators and the operator see it.");
    } else if (done->kind == SAVE_SANCTION || done->kind == SAVE_LIFT) {
        const SanctionChange *change =
            done->kind == SAVE_LIFT ? &done->save_lift : &done->save_sanction.change;
        chat_command_tell(&command, path_of("%s %s.", VERBS[done->kind == SAVE_LIFT][change->kind],
                                            change->target_name)
                                        .text);
    } else if (done->kind == READ_REPORTS && client_is_moderator(clients, client)) {
        list_reports(&command, done->read_reports.result.json);
    } else if (done->kind == READ_NAMED_KEY && client_is_moderator(clients, client)) {
        lift(&command, &done->read_named_key);
    }
}
