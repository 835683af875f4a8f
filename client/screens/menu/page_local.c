// Setting up a game on this computer.
#include "menu/pages.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "mapfile/map_load.h"
#include "platform/file_list.h"
#include "ui/event_feed.h"

static void open_local(Menu *menu) {
    FileList *maps = menu_state(menu);
    file_list_free(maps);
    file_list_add(maps, map_stock_directory(MAP_ARENA).text, "*.map");
    // A stock map is remembered by its name, so that it is found after the game has moved.
    for (int i = 0; i < maps->count; i++) {
        maps->paths[i] = path_stem(maps->paths[i].text);
    }
    file_list_add(maps, path_for_user(USER_DATA, "maps").text, "*.map");
}

static void close_local(void *maps) {
    file_list_free(maps);
}

static bool choose_map(Menu *menu, Box box) {
    const FileList *files = menu_state(menu);
    Path *map = &menu->context->preferences.map;
    const Space *space = menu->backdrop->space;
    int step =
        form_stepper(&menu->form, box, "Map", space ? space->map.name : path_stem(map->text).text);
    int index = 0;
    for (int i = 0; i < files->count; i++) {
        if (strcmp(files->paths[i].text, map->text) == 0) {
            index = i;
        }
    }
    if (step && files->count > 0) {
        *map = files->paths[(index + step + files->count) % files->count];
    }
    return step;
}

// Each mode starts with the map and the options that were made for it.
static bool choose_mode(Form *form, Box box, Preferences *own) {
    int step = form_stepper(form, box, "Mode", MODE_RULES[own->mode]->title);
    const ModeRules *before = MODE_RULES[own->mode];
    do {
        own->mode = (own->mode + step + MODE_COUNT) % MODE_COUNT;
    } while (!MODE_RULES[own->mode]->has_rounds);
    const ModeRules *rules = MODE_RULES[own->mode];
    if (strcmp(rules->maps, before->maps) != 0) {
        own->map = path_of("%.*s", (int)strcspn(rules->maps, ","), rules->maps);
        own->options.cutting = rules->options.cutting;
    }
    return step;
}

// Sets `summary` to explain the one that has the focus.
static bool choose_options(Form *form, Box *row, MatchOptions *options, const char **summary) {
    const char *const summaries[] = {CUTTING_SUMMARY, HANDED_FRUIT_SUMMARY, TEAMS_SUMMARY};
    int focus = form->focus - form->count;
    *summary = focus >= 0 && focus < COUNT_OF(summaries) ? summaries[focus] : *summary;
    bool changed = form_toggle(form, next_row(row), "Cutting", &options->cutting);
    changed |= form_toggle(form, next_row(row), "Handed fruit", &options->handed_fruit);
    int step = form_stepper(form, next_row(row), "Teams",
                            options->teams ? TEAM_COUNT_NAMES[options->teams] : "None");
    do {
        options->teams = (options->teams + step + MOST_TEAMS + 1) % (MOST_TEAMS + 1);
    } while (options->teams == 1);
    return changed || step;
}

bool speed_choice(Menu *menu, Box box) {
    static const char *const SPEEDS[] = {"Normal", "Fast", "Relaxed", NULL};
    return form_choice(&menu->form, box, "Speed", &menu->context->preferences.speed, SPEEDS);
}

static void run_local(Menu *menu) {
    static const char *const SKILLS[] = {"Easy", "Normal", "Hard", NULL};
    Preferences *own = &menu->context->preferences;
    Form *form = &menu->form;
    backdrop_show(menu->backdrop, own->map.text[0] ? own->map.text : "shift",
                  MODE_RULES[own->mode]->has_land);
    Box space = menu_side_panel(menu, 690);
    Box row = {space.x, space.y, space.width, 48};
    bool starts = form_button(form, next_row(&row), "Start");
    row.height = 34;
    bool changed = choose_map(menu, next_row(&row));
    changed |= choose_mode(form, next_row(&row), own);
    const ModeRules *rules = MODE_RULES[own->mode];
    int step = form_stepper(form, next_row(&row), "Bots", text_of("%d", own->bots).text);
    own->bots =
        clamp_int(own->bots + step * (own->bots + step > 15 ? 4 : 1), 0, MOST_LOCAL_SNAKES - 1);
    changed |= form_choice(form, next_row(&row), "Skill", &own->skill, SKILLS);
    changed |= speed_choice(menu, next_row(&row));
    changed |= !IN_BROWSER &&
               form_toggle(form, next_row(&row), "Open to friends on the LAN", &own->open_to_lan);
    const char *summary = rules->summary;
    changed |= choose_options(form, &row, &own->options, &summary);
    const Backdrop *preview = menu->backdrop;
    TextStyle style = {
        .size = 14, .colour = preview->space ? INK : ALARM, .most_width = space.width};
    row.y += 14;
    row.y += 6 + canvas_prose(form->canvas, v2(row.x, row.y), style,
                              preview->space ? preview->space->map.hint : preview->fault.text);
    style.colour = FAINT_INK;
    canvas_prose(form->canvas, v2(row.x, row.y), style, preview->space ? summary : "");
    menu_back_button(menu);
    if (changed || step) {
        context_commit_preferences(menu->context);
    }
    if (starts) {
        bool is_quest = preview->space && preview->space->map.kind == MAP_QUEST;
        // A game of one life takes two.
        menu_play(menu,
                  &(PlayRequest){
                      .hello = {.mode = own->mode == MODE_ARENA || is_quest ? 0 : own->mode + 1,
                                .wants_lobby = own->open_to_lan},
                      .map = own->map,
                      .snakes = 1 + max_int(own->bots, rules->one_life && !own->open_to_lan),
                      .skill = own->skill,
                      .speed = own->speed,
                      .options = own->options,
                      .open_to_lan = own->open_to_lan});
    }
}

const Page LOCAL_PAGE = {.title = "Custom game",
                         .run = run_local,
                         .state_size = sizeof(FileList),
                         .open = open_local,
                         .close = close_local};
