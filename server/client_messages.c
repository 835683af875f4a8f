#include "server/client_messages.h"

#include "arenas/quest_runner.h"
#include "moderation/moderator_commands.h"
#include "moderation/vote_commands.h"
#include "rooms/lobby_commands.h"
#include "server/daily_board.h"
#include "server/joining.h"
#include "server/renaming.h"

#include <string.h>

enum { MOST_EARLY_BYTES = 8 << 10 };
static const Rate MESSAGES_PER_CLIENT = {.interval = 5 * MILLISECOND, .burst = 600};

// A long list takes several notices.
static void list_maps(const CommandCall *call) {
    Rotation choices = room_manager_choices_in(call->rooms, call->room);
    Text ids = {0};
    for (int i = 0; i < choices.count; i++) {
        if (strlen(ids.text) + strlen(", ") + strlen(choices.maps[i]->id) >= CHAT_CAPACITY) {
            TELL(call->caller, NOTICE_MAP_LIST, .text = ids.text);
            ids = (Text){0};
        }
        text_append(&ids, "%s%s", ids.text[0] ? ", " : "", choices.maps[i]->id);
    }
    if (ids.text[0]) {
        TELL(call->caller, NOTICE_MAP_LIST, .text = ids.text);
    }
}

static bool carry_out(Server *server, const CommandCall *call, Notice *refusal) {
    Moderation *moderation = &server->moderation;
    switch (call->command->kind) {
    case COMMAND_HELP:
        TELL(call->caller, NOTICE_ALLOWED_COMMANDS,
             .number = command_call_allowed(&server->settings, call->caller));
        break;
    case COMMAND_LIST_MAPS:
        list_maps(call);
        break;
    case COMMAND_VOTE_KICK:
    case COMMAND_VOTE_MAP:
        return vote_command_start(moderation, call, refusal);
    case COMMAND_VOTE_YES:
        return vote_command_cast(moderation, call, VOTE_YES, refusal);
    case COMMAND_VOTE_NO:
        return vote_command_cast(moderation, call, VOTE_NO, refusal);
    case COMMAND_READY:
        lobby_command_ready(call);
        break;
    case COMMAND_START:
        return lobby_command_start(call, refusal);
    case COMMAND_RETURN_TO_LOBBY:
        lobby_command_return(call);
        break;
    case COMMAND_SET:
        return lobby_command_set(call, refusal);
    case COMMAND_SET_MAPS:
        return lobby_command_set_maps(call, refusal);
    case COMMAND_MAKE_HOST:
        return lobby_command_make_host(call, refusal);
    case COMMAND_REPORT:
        return moderator_command_report(moderation, call, refusal);
    case COMMAND_REPORT_MAP:
        return moderator_command_report_map(moderation, call, refusal);
    case COMMAND_KICK:
        return moderator_command_kick(moderation, call, refusal);
    case COMMAND_MUTE:
        return moderator_command_impose(moderation, call, SANCTION_MUTE, refusal);
    case COMMAND_BAN:
        return moderator_command_impose(moderation, call, SANCTION_BAN, refusal);
    case COMMAND_UNMUTE:
        return moderator_command_lift(moderation, call, SANCTION_MUTE, refusal);
    case COMMAND_UNBAN:
        return moderator_command_lift(moderation, call, SANCTION_BAN, refusal);
    case COMMAND_SET_PROFILE:
        return renaming_take_command(server, client_of(&server->clients, call->caller),
                                     call->command, call->now, refusal);
    case COMMAND_LIST_REPORTS:
        moderator_command_list_reports(moderation, call);
        break;
    }
    return true;
}

static void take_command(Server *server, Member *member, const Command *command, Nanos now) {
    CommandCall call = {.rooms = &server->rooms,
                        .caller = member,
                        .room = member->room,
                        .command = command,
                        .now = now};
    Notice refusal;
    if (!room_manager_allows(&server->rooms, member, LIMIT_COMMANDS, now)) {
        TELL(member, NOTICE_COMMANDS_TOO_FAST);
    } else if (!command_call_check_right(&call, &refusal) || !carry_out(server, &call, &refusal)) {
        member_tell(member, refusal);
    }
}

static void take_quest_command(const Member *member, QuestCommand command) {
    static const NoticeCode REWINDS[] = {[QUEST_UNDO] = NOTICE_PARTNER_UNDID,
                                         [QUEST_CHECKPOINT] = NOTICE_PARTNER_WENT_BACK,
                                         [QUEST_RESTART] = NOTICE_PARTNER_RESTARTED};
    const Room *room = member->room;
    if (!room_rules(room)->goes_by_moves || member->seat == SNAKE_NONE) {
        return;
    }
    quest_runner_take_command(room->arena, member->seat, command);
    // A rewind takes back a partner's moves too.
    bool rewinds = command.kind >= QUEST_UNDO && command.kind <= QUEST_RESTART;
    if (rewinds && room->arena->clients > 1) {
        room_tell(room, member, NOTICE(REWINDS[command.kind], .name = member->hello.name));
    }
}

static void take_message_in_room(Server *server, Client *client, const Message *message,
                                 Nanos now) {
    Member *member = &client->member;
    if (message->type == MESSAGE_INPUT) {
        client_stream_take_input(&client->stream, member, &message->input, now,
                                 &server->clients.counters.intents);
    } else if (message->type == MESSAGE_SAY) {
        moderation_take_chat(&server->moderation, member, message->say, now);
    } else if (message->type == MESSAGE_COMMAND) {
        take_command(server, member, &message->command, now);
    } else if (message->type == MESSAGE_HOST_MAP) {
        host_maps_take_piece(&server->host_maps, client, &message->host_map, now);
    } else if (message->type == MESSAGE_QUEST_COMMAND) {
        take_quest_command(member, message->quest_command);
    } else if (message->type == MESSAGE_PAUSE) {
        bool may_pause =
            server->settings.solo && (server->clients.welcomed == 1 || server->settings.one_screen);
        member->room->arena->paused = message->pause && may_pause;
    }
}

static bool want_snapshot(Server *server, Client *client, int maps_heard, Nanos now,
                          Notice *refusal) {
    Room *room = client->member.room;
    // The request crossed with the announcement of another map.
    if (maps_heard != client->maps_announced) {
        return true;
    }
    // A game needs ticks to start on a new map. Any PAUSE that crossed NEW_MAP has come by now.
    if (room && !client->settled) {
        room->arena->paused = false;
    }
    client->settled = true;
    client->stream.wants_snapshot = true;
    if (!room) {
        return joining_enter_room(server, client, now, refusal);
    }
    return true;
}

static bool take_message(Server *server, Client *client, const Message *message, Nanos now,
                         Notice *refusal) {
    bool expects_hello = client->state == CLIENT_CONNECTED;
    if (expects_hello != (message->type == MESSAGE_HELLO)) {
        return REFUSE(refusal, NOTICE_BAD_MESSAGE);
    }
    if (client->state == CLIENT_AWAITS_PROOF) {
        if (message->type != MESSAGE_PASSWORD_PROOF) {
            return true;
        }
        return joining_take_proof(server, client, message->password.proof, now, refusal);
    }
    switch (message->type) {
    case MESSAGE_HELLO:
        return joining_take_hello(server, client, &message->hello, now, refusal);
    case MESSAGE_WANT_MAP:
        if (client->was_sent_map || client->settled) {
            return REFUSE(refusal, NOTICE_BAD_MESSAGE);
        }
        client->was_sent_map = true;
        client_stream_start_map(&client->stream, &client->map->text);
        return true;
    case MESSAGE_WANT_SNAPSHOT:
        return want_snapshot(server, client, message->maps_heard, now, refusal);
    case MESSAGE_WANT_RECORD:
        client->wants_record = true;
        return true;
    case MESSAGE_WANT_DAILY:
        daily_board_take_request(server, client, &message->want_daily, now);
        return true;
    case MESSAGE_WANT_ROOM:
        client->wants_room = true;
        return true;
    default:
        if (client->member.room) {
            take_message_in_room(server, client, message, now);
        }
        return true;
    }
}

static bool take_payload(Server *server, Client *client, Payload payload, Nanos now,
                         Notice *refusal) {
    Message message;
    if (!rate_allows(MESSAGES_PER_CLIENT, &client->messages_paid_until, now)) {
        return REFUSE(refusal, NOTICE_TOO_MANY_MESSAGES);
    }
    if (!message_decode(payload.data, payload.size, &message)) {
        return REFUSE(refusal, NOTICE_BAD_MESSAGE);
    }
    if (client->state != CLIENT_AWAITS_NAME) {
        return take_message(server, client, &message, now, refusal);
    }
    bytes_put_varint(&client->early_messages, payload.size);
    bytes_append(&client->early_messages, payload.data, payload.size);
    if (client->early_messages.size > MOST_EARLY_BYTES) {
        return REFUSE(refusal, NOTICE_TOO_MANY_MESSAGES);
    }
    return true;
}

void client_messages_receive(Server *server, Client *client, Payload payload, Nanos now) {
    const Member *member = &client->member;
    Notice refusal;
    if (!take_payload(server, client, payload, now, &refusal)) {
        client_table_disconnect(&server->clients, client, refusal, now);
    } else if (member->room && client->settled) {
        if (member->seat != SNAKE_NONE) {
            member->room->arena->seats[member->seat].achievements |= client->achievements;
        }
        client->last_heard = now;
        client->deadline = now + SILENCE_TIME;
    }
}

void client_messages_take_arrival(Server *server, Client *client, const Arrival *found, Nanos now) {
    Notice refusal;
    bool may_stay = client->state == CLIENT_AWAITS_NAME
                        ? joining_welcome(server, client, found, now, &refusal)
                        : joining_check_owner(client, &found->name_owner, &refusal);
    if (!may_stay) {
        client_table_disconnect(&server->clients, client, refusal, now);
    }
    Bytes early = client->early_messages;
    client->early_messages = (Bytes){0};
    Reader reader = reader_of(early.data, early.size);
    while (reader.left > 0 && client->state == CLIENT_WELCOMED) {
        size_t size = (size_t)reader_int(&reader, MESSAGE_MOST_BYTES);
        client_messages_receive(server, client, (Payload){reader_take(&reader, size), size}, now);
    }
    bytes_free(&early);
}
