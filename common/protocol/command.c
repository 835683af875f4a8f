#include "protocol/command.h"

#include "protocol/player_codec.h"
#include "system/text.h"

CommandArguments command_arguments(CommandKind kind) {
    switch (kind) {
    case COMMAND_REPORT:
    case COMMAND_VOTE_KICK:
    case COMMAND_MAKE_HOST:
    case COMMAND_KICK:
    case COMMAND_MUTE:
    case COMMAND_BAN:
    case COMMAND_UNMUTE:
    case COMMAND_UNBAN:
        return ARGUMENTS_PLAYER;
    case COMMAND_REPORT_MAP:
        return ARGUMENTS_REASON;
    case COMMAND_VOTE_MAP:
    case COMMAND_SET_MAPS:
        return ARGUMENTS_MAPS;
    case COMMAND_SET:
        return ARGUMENTS_SETTING;
    case COMMAND_READY:
        return ARGUMENTS_SWITCH;
    case COMMAND_SET_PROFILE:
        return ARGUMENTS_PROFILE;
    default:
        return ARGUMENTS_NONE;
    }
}

bool command_add_map(Command *command, const char *map) {
    if (command->map_count == MOST_LOBBY_MAPS) {
        return false;
    }
    text_copy_printable(command->maps[command->map_count++], QUEST_ID_CAPACITY, map);
    return true;
}

void command_encode(const Command *command, Bytes *out) {
    bytes_put_varint(out, command->kind);
    switch (command_arguments(command->kind)) {
    case ARGUMENTS_PLAYER:
        bytes_put_fixed(out, command->player, 4);
        bytes_put_string(out, command->name);
        bytes_put_string(out, command->text);
        bytes_put_varint(out, command->seconds);
        break;
    case ARGUMENTS_REASON:
        bytes_put_string(out, command->text);
        break;
    case ARGUMENTS_MAPS:
        bytes_put_varint(out, command->map_count);
        for (int i = 0; i < command->map_count; i++) {
            bytes_put_string(out, command->maps[i]);
        }
        break;
    case ARGUMENTS_SETTING:
        bytes_put_string(out, command->name);
        bytes_put_varint(out, command->value);
        break;
    case ARGUMENTS_PROFILE:
        bytes_put_string(out, command->name);
        bytes_put_varint(out, command->skin);
        bytes_put_varint(out, command->colour);
        break;
    case ARGUMENTS_SWITCH:
        bytes_put_varint(out, command->value);
        break;
    case ARGUMENTS_NONE:
        break;
    }
}

void command_decode(Reader *reader, Command *command) {
    *command = (Command){.kind = (CommandKind)reader_int(reader, COMMAND_COUNT - 1)};
    switch (command_arguments(command->kind)) {
    case ARGUMENTS_PLAYER:
        command->player = (uint32_t)reader_fixed(reader, 4);
        printable_decode(reader, command->name, sizeof command->name);
        printable_decode(reader, command->text, sizeof command->text);
        command->seconds = reader_int(reader, LONGEST_DURATION_DAYS * 86400);
        break;
    case ARGUMENTS_REASON:
        printable_decode(reader, command->text, sizeof command->text);
        break;
    case ARGUMENTS_MAPS:
        command->map_count = reader_int(reader, MOST_LOBBY_MAPS);
        for (int i = 0; i < command->map_count; i++) {
            printable_decode(reader, command->maps[i], sizeof command->maps[i]);
        }
        break;
    case ARGUMENTS_SETTING:
        printable_decode(reader, command->name, sizeof command->name);
        command->value = reader_int(reader, INT32_MAX);
        break;
    case ARGUMENTS_PROFILE:
        printable_decode(reader, command->name, sizeof command->name);
        command->skin = skin_or_plain(reader_int(reader, INT32_MAX));
        command->colour = reader_int(reader, COLOUR_COUNT);
        break;
    case ARGUMENTS_SWITCH:
        command->value = reader_int(reader, 1);
        break;
    case ARGUMENTS_NONE:
        break;
    }
}
