#include "rooms/lobby_commands.h"

#include "arenas/arena_play.h"
#include "system/words.h"

enum { START_SECONDS = 3 };

void lobby_command_ready(const CommandCall *call) {
    call->caller->ready = call->command->value;
    call->room->lobby->revision++;
}

// Cuts any round short. The next one is on the same map.
static void begin_break(const CommandCall *call, int ticks) {
    arena_begin_break(call->room->arena, ticks, call->rooms->store);
    call->room->map_was_chosen = true;
}

bool lobby_command_start(const CommandCall *call, Notice *refusal) {
    Room *room = call->room;
    Lobby *lobby = room->lobby;
    const Arena *arena = room->arena;
    if (lobby->state == LOBBY_PLAYING) {
        return REFUSE(refusal, NOTICE_MATCH_UNDER_WAY);
    }
    if (room_rules(room)->one_life && arena->clients + arena->settings.bots < 2) {
        return REFUSE(refusal, NOTICE_NEEDS_TWO_SNAKES, .number = arena_mode(arena));
    }
    if (lobby->state == LOBBY_FINISHED || lobby_has_winner(lobby, arena->settings.first_to)) {
        lobby->tally_count = 0;
    }
    lobby->state = LOBBY_PLAYING;
    lobby->lost_map = (Key){0};
    lobby->revision++;
    for (int i = 0; i < room->member_count; i++) {
        room->members[i]->ready = false;
    }
    begin_break(call, START_SECONDS * match_ticks_per_second(&arena->referee.match));
    return true;
}

static void wait_in_lobby(const CommandCall *call) {
    Lobby *lobby = call->room->lobby;
    if (lobby->state == LOBBY_PLAYING) {
        lobby->state = LOBBY_WAITING;
        begin_break(call, 0);
    }
    lobby->revision++;
}

void lobby_command_return(const CommandCall *call) {
    if (call->room->arena->referee.match.playing) {
        room_tell(call->room, NULL, NOTICE(NOTICE_ROUND_STOPPED));
    }
    wait_in_lobby(call);
}

static void change_maps(const CommandCall *call, const Rotation *maps) {
    Room *room = call->room;
    lobby_set_maps(room->lobby, maps);
    room->map_number = 0;
    room->map_was_chosen = true;
    if (room->arena->map != maps->maps[0]) {
        room_change_map(room, maps->maps[0], call->rooms->store);
    }
}

// Each mode starts with the time and the cutting that were made for it. This returns false, and
// changes nothing, if the server does not offer the mode.
static bool take_mode(const RoomManager *rooms, Mode mode, RoomSettings *settings) {
    RoomTemplate usual = server_settings_template(rooms->settings, "", mode);
    if (!usual.is_offered || room_manager_rotation(rooms, "", mode)->count == 0) {
        return false;
    }
    settings->mode = (int)mode;
    settings->cutting = usual.settings.cutting;
    settings->round_seconds = usual.settings.round_seconds;
    return true;
}

static void take_mode_of_map(const CommandCall *call, const LoadedMap *loaded) {
    RoomSettings settings = call->room->arena->settings;
    int mode = loaded->space->map.mode - 1;
    if (mode >= 0 && mode != settings.mode && take_mode(call->rooms, (Mode)mode, &settings)) {
        arena_change_rules(call->room->arena, &settings);
    }
}

static void choose_maps(const CommandCall *call, const Rotation *maps) {
    Lobby *lobby = call->room->lobby;
    wait_in_lobby(call);
    change_maps(call, maps);
    lobby->maps_are_chosen = true;
    lobby->lost_map = (Key){0};
    lobby->choices_made++;
}

bool lobby_command_set_maps(const CommandCall *call, Notice *refusal) {
    const Command *command = call->command;
    if (call->room->arena->referee.match.playing) {
        return REFUSE(refusal, NOTICE_ROUND_UNDER_WAY);
    }
    if (command->map_count == 0) {
        return REFUSE(refusal, NOTICE_NEEDS_MAP);
    }
    Rotation maps = {0};
    for (int i = 0; i < command->map_count; i++) {
        LoadedMap *loaded = command_call_find_map(call, command->maps[i], refusal);
        if (!loaded) {
            return false;
        }
        rotation_add(&maps, loaded);
    }
    // Taking a map off a list is no choice of the one that is left.
    bool is_new = !rotation_find(&call->room->lobby->maps, maps.maps[0]->id);
    choose_maps(call, &maps);
    if (maps.count == 1 && is_new) {
        take_mode_of_map(call, maps.maps[0]);
    }
    return true;
}

void lobby_command_take_host_map(const CommandCall *call, LoadedMap *loaded) {
    const Member *host = call->caller;
    Lobby *lobby = call->room->lobby;
    // A map that comes back after a restart finds the room's mode and other maps as they were.
    bool is_back = key_equals(&loaded->hash, &lobby->lost_map);
    Rotation maps = {.maps = {loaded}, .count = 1};
    for (int i = 0; is_back && lobby->maps_are_chosen && i < lobby->maps.count; i++) {
        rotation_add(&maps, lobby->maps.maps[i]);
    }
    loaded_map_release(lobby->host_map.map);
    lobby->host_map = (HostMap){.map = loaded_map_hold(loaded),
                                .sender = named_key_of(&host->key, host->hello.name),
                                .address = host->address};
    choose_maps(call, &maps);
    if (!is_back) {
        take_mode_of_map(call, loaded);
    }
    room_remember_host_map(call->room);
    room_tell(call->room, NULL, NOTICE(NOTICE_HOST_MAP_CHOSEN, .name = host->hello.name));
}

void lobby_remove_host_map(RoomManager *rooms, Room *room) {
    const CommandCall call = {.rooms = rooms, .room = room};
    Lobby *lobby = room->lobby;
    Rotation others = {0};
    for (int i = 0; i < lobby->maps.count; i++) {
        if (!lobby->maps.maps[i]->is_from_host) {
            rotation_add(&others, lobby->maps.maps[i]);
        }
    }
    if (others.count == 0) {
        others = *room_manager_rotation(rooms, "", arena_mode(room->arena));
        lobby->maps_are_chosen = false;
    }
    if (room->arena->map->is_from_host) {
        // With no host, nobody could start the next round.
        if (lobby->host) {
            wait_in_lobby(&call);
        }
        change_maps(&call, &others);
    } else {
        lobby_set_maps(lobby, &others);
    }
    loaded_map_release(lobby->host_map.map);
    lobby->host_map = (HostMap){0};
    lobby->revision++;
    room_tell(room, NULL, NOTICE(NOTICE_HOST_MAP_REMOVED));
}

// The maps that the host chose stay if the new mode can be played on them. With none of those left,
// the room gets the mode's usual maps.
static void fit_maps_to_mode(const CommandCall *call, const Rotation *usual) {
    Lobby *lobby = call->room->lobby;
    Mode mode = arena_mode(call->room->arena);
    Rotation choices = room_manager_choices_in(call->rooms, call->room);
    Rotation kept = {0};
    Text dropped = {0};
    for (int i = 0; lobby->maps_are_chosen && i < lobby->maps.count; i++) {
        const LoadedMap *chosen = lobby->maps.maps[i];
        LoadedMap *offered = rotation_find(&choices, chosen->id);
        if (offered) {
            rotation_add(&kept, offered);
        } else {
            text_append(&dropped, "%s%s", dropped.text[0] ? ", " : "", chosen->space->map.name);
        }
    }
    if (dropped.text[0]) {
        room_tell(call->room, NULL,
                  NOTICE(NOTICE_MAPS_DROPPED, .number = mode, .text = dropped.text));
    }
    lobby->maps_are_chosen = kept.count > 0;
    change_maps(call, kept.count > 0 ? &kept : usual);
}

static bool change_setting(const Command *command, RoomSettings *settings, Notice *refusal) {
    const RoomSetting *found = room_setting_find(command->name, IN_LOBBY);
    if (!found) {
        return REFUSE(refusal, NOTICE_NO_SUCH_SETTING,
                      .text = text_of("maps, %s", room_settings_names(IN_LOBBY).text).text);
    }
    RoomSetting setting = *found;
    // The host needs a seat too.
    if (found == &ROOM_SETTINGS[ROOM_SETTING_bots]) {
        setting.high = settings->seats - 1;
    }
    if (room_setting_allows(&setting, command->value)) {
        room_setting_set(&setting, settings, command->value);
        return true;
    }
    if (setting.choices) {
        return REFUSE(refusal, NOTICE_SETTING_NOT_A_CHOICE, .subject = setting.name,
                      .text = words_join(setting.choices).text);
    }
    return REFUSE(refusal, NOTICE_SETTING_OUT_OF_RANGE, .subject = setting.name,
                  .number = setting.low, .total = setting.is_switch ? 1 : setting.high);
}

bool lobby_command_set(const CommandCall *call, Notice *refusal) {
    Arena *arena = call->room->arena;
    RoomSettings settings = arena->settings;
    if (arena->referee.match.playing) {
        return REFUSE(refusal, NOTICE_ROUND_UNDER_WAY);
    }
    if (!change_setting(call->command, &settings, refusal)) {
        return false;
    }
    Mode mode = (Mode)settings.mode;
    bool is_new_mode = settings.mode != arena->settings.mode;
    if (is_new_mode && !take_mode(call->rooms, mode, &settings)) {
        return REFUSE(refusal, NOTICE_MODE_NOT_OFFERED);
    }
    wait_in_lobby(call);
    arena_change_rules(arena, &settings);
    if (is_new_mode) {
        fit_maps_to_mode(call, room_manager_rotation(call->rooms, "", mode));
    }
    return true;
}

bool lobby_command_make_host(const CommandCall *call, Notice *refusal) {
    NamedPlayer next;
    if (!command_call_find_player(call, &next, refusal)) {
        return false;
    }
    if (!next.member || next.member->room != call->room || !member_can_host(next.member)) {
        return REFUSE(refusal, NOTICE_CANNOT_HOST, .name = next.name);
    }
    call->room->lobby->awaited_host = (Key){0};
    room_make_host(call->room, next.member);
    return true;
}
