// Setting up a game on this computer.
#include "menu/pages.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "mapfile/map_load.h"
#include "player_data/kept_maps.h"
#include "system/translate.h"
#include "ui/event_feed.h"

static void open_local(Menu *menu) {
    FileList *maps = menu_state(menu);
    file_list_free(maps);
    file_list_add(maps, map_stock_directory(MAP_ARENA).text, "*.map");
    // A stock map is remembered by its name, so that it is found after the game has moved.
    for (int i = 0; i < maps->count; i++) {
        maps->paths[i] = path_stem(maps->paths[i].text);
    }
    file_list_add(maps, kept_maps_folder().text, "*.map");
    Path *chosen = &menu->context->preferences.map;
    bool is_deleted = strchr(chosen->text, '/') && file_size(chosen->text) < 0;
    if (is_deleted || (chosen->text[0] && map_file_is_quest(chosen->text))) {
        *chosen = (Path){0};
    }
}

static void close_local(void *maps) {
    file_list_free(maps);
}

static void take_mode_of_map(Preferences *own) {
    int mode = map_file_mode(own->map.text) - 1;
    if (mode >= 0 && mode != own->room.mode) {
        own->room.mode = mode;
        own->room.cutting = MODE_RULES[mode]->options.cutting;
    }
}

static bool is_finished_arena(const Path *file) {
    Map map;
    if (map_file_is_quest(file->text) || !map_load(file->text, &map, NULL, &(Error){0})) {
        return false;
    }
    map_free(&map);
    return true;
}

// The player's own maps are read only as they come up, since there may be many.
static bool choose_map(Menu *menu, Box box) {
    const FileList *files = menu_state(menu);
    Path *map = &menu->context->preferences.map;
    const Space *space = menu->backdrop->space;
    int step =
        form_stepper(&menu->form, box, _("Map"),
                     space ? translated_map_text(space->map.name) : path_stem(map->text).text);
    int index = 0;
    for (int i = 0; i < files->count; i++) {
        if (strcmp(files->paths[i].text, map->text) == 0) {
            index = i;
        }
    }
    for (int tried = 0; step && tried < files->count; tried++) {
        index = (index + step + files->count) % files->count;
        if (is_finished_arena(&files->paths[index])) {
            *map = files->paths[index];
            take_mode_of_map(&menu->context->preferences);
            break;
        }
    }
    return step;
}

// Each mode starts with the map and the options that were made for it. A map that names a mode was
// chosen on purpose, so it stays.
static bool choose_mode(Form *form, Box box, Preferences *own) {
    const ModeRules *before = MODE_RULES[own->room.mode];
    if (!setting_row(form, box, &ROOM_SETTINGS[ROOM_SETTING_mode], &own->room)) {
        return false;
    }
    const ModeRules *rules = MODE_RULES[own->room.mode];
    if (strcmp(rules->maps, before->maps) != 0) {
        if (!map_file_mode(own->map.text)) {
            own->map = path_of("%.*s", (int)strcspn(rules->maps, ","), rules->maps);
        }
        own->room.cutting = rules->options.cutting;
    }
    return true;
}

static int place_on_page(int setting) {
    int row = ROOM_SETTINGS[setting].custom_game_row;
    return row ? row : ROOM_SETTING_COUNT + 1;
}

// Shows the settings that each mode has for itself, or else the others. It sets `summary` to
// explain the one that has the focus.
static bool choose_settings(Form *form, Box *space, bool of_modes, RoomSettings *room,
                            const char **summary) {
    bool changed = false;
    for (int place = 1; place <= ROOM_SETTING_COUNT + 1; place++) {
        for (int i = 0; i < ROOM_SETTING_COUNT; i++) {
            const RoomSetting *setting = &ROOM_SETTINGS[i];
            bool is_shown = i != ROOM_SETTING_mode && setting->places & IN_LOCAL_GAME;
            bool is_of_modes = setting->places & IN_MODE_SECTIONS;
            if (!is_shown || is_of_modes != of_modes || place_on_page(i) != place) {
                continue;
            }
            if (setting->summary && form->focus == form->count) {
                *summary = setting->summary;
            }
            changed |= setting_row(form, form_row(form, space), setting, room);
        }
    }
    return changed;
}

static void start_game(Menu *menu) {
    const Preferences *own = &menu->context->preferences;
    PlayRequest request = {.hello.wants_lobby = own->open_to_lan,
                           .map = own->map,
                           .room = own->room,
                           .open_to_lan = own->open_to_lan};
    if (own->room.mode != MODE_ARENA) {
        request.hello.mode = own->room.mode + 1;
    }
    // A game of one life takes two.
    bool needs_rival = MODE_RULES[own->room.mode]->one_life && !own->open_to_lan;
    request.room.bots = clamp_int(1 + own->room.bots, needs_rival ? 2 : 1, WORLD_MOST_SNAKES);
    menu_play(menu, &request);
}

static void run_local(Menu *menu) {
    Preferences *own = &menu->context->preferences;
    Form *form = &menu->form;
    backdrop_show(menu->backdrop, own->map.text[0] ? own->map.text : "shift",
                  MODE_RULES[own->room.mode]->has_land);
    // The notes at the end come and go with the focus, and must not move the rows under a pointer.
    Box *space = menu_card(menu, NARROW_CARD, 680);
    bool starts = form_main_button(form, form_main_row(form, space), _("Start"));
    bool changed = choose_map(menu, form_row(form, space));
    changed |= choose_mode(form, form_row(form, space), own);
    const char *summary = MODE_RULES[own->room.mode]->summary;
    changed |= choose_settings(form, space, false, &own->room, &summary);
    if (!IN_BROWSER) {
        changed |= form_toggle(form, form_row(form, space), _("Open to friends on the LAN"),
                               &own->open_to_lan);
    }
    changed |= choose_settings(form, space, true, &own->room, &summary);
    const Backdrop *preview = menu->backdrop;
    if (preview->space) {
        cut_paragraph(form->canvas, space, in_colour(small_text(), INK),
                      controls_fill_in(&menu->context->controls,
                                       translated_map_text(preview->space->map.hint))
                          .text);
        cut_paragraph(form->canvas, space, small_text(), translated(summary));
    } else {
        cut_paragraph(form->canvas, space, in_colour(small_text(), ALARM), preview->fault.text);
    }
    menu_back_button(menu);
    if (changed) {
        context_commit_preferences(menu->context);
    }
    if (starts) {
        start_game(menu);
    }
}

const Page LOCAL_PAGE = {.title = N_("Custom game"),
                         .run = run_local,
                         .state_size = sizeof(FileList),
                         .open = open_local,
                         .close = close_local};
