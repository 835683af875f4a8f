// The host of a lobby chooses its map from pictures: one of their own, or one of the server's.
#include "menu/pages.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "mapfile/map_load.h"
#include "maps/host_map_check.h"
#include "platform/file_list.h"
#include "play/play_lobby.h"
#include "ui/map_picture.h"

#include <stdlib.h>

enum { CHOICES_PER_PAGE = 60, LEAST_TILE_WIDTH = 124, TILE_HEIGHT = 132 };

typedef struct {
    // One of the player's own has a file, and one that the server has an id.
    Path file;
    Key hash;
    char id[QUEST_ID_CAPACITY];
    char name[MAP_NAME_CAPACITY];
    // This goes under the name. It may be NULL.
    const char *note;
    bool has_fault;
    MapPicture picture;
} MapChoice;

// The player's own come first.
typedef struct {
    MapChoice *choices;
    int count;
    int capacity;
    int own_count;
    int list_page;
} MapChoicePage;

static MapChoice *add_choice(MapChoicePage *page, const char *name) {
    page->choices =
        alloc_reserve(page->choices, &page->capacity, page->count + 1, sizeof(MapChoice));
    MapChoice *choice = &page->choices[page->count++];
    *choice = (MapChoice){0};
    text_copy_printable(choice->name, sizeof choice->name, name);
    return choice;
}

static void show_map(MapChoice *choice, const Map *map) {
    choice->picture = map_picture_of(map);
    choice->note = map->mode ? MODE_RULES[map->mode - 1]->title : NULL;
}

static void add_own_map(MapChoicePage *page, const Path *file, bool is_local) {
    Map map;
    bool is_finished = map_load(file->text, &map, NULL, &(Error){0});
    if (is_finished && map.kind == MAP_QUEST) {
        map_free(&map);
        return;
    }
    MapChoice *choice = add_choice(page, is_finished ? map.name : path_stem(file->text).text);
    choice->file = *file;
    if (!is_finished) {
        choice->note = "Unfinished";
        choice->has_fault = true;
        return;
    }
    if (is_local || host_map_check_limits(&map, &(Notice){0})) {
        Bytes text = {0};
        map_write_canonical(&map, &text);
        choice->hash = key_from_hash(text.data, text.size);
        bytes_free(&text);
        show_map(choice, &map);
    } else {
        choice->note = "Over a limit";
        choice->has_fault = true;
    }
    map_free(&map);
}

static bool has_own_map(const MapChoicePage *page, const Key *hash) {
    for (int i = 0; i < page->own_count; i++) {
        if (key_equals(&page->choices[i].hash, hash)) {
            return true;
        }
    }
    return false;
}

// A server's map gets a picture if the game has a stock map of that id and name.
static bool load_stock_map(const char *id, const char *name, Map *map) {
    Path file = path_of("%s/%s.map", map_stock_directory(MAP_ARENA).text, id);
    if (strpbrk(id, "/.") || !map_load(file.text, map, NULL, &(Error){0})) {
        return false;
    }
    if (strcmp(map->name, name) != 0) {
        map_free(map);
        return false;
    }
    return true;
}

static void add_server_map(MapChoicePage *page, const Session *session, int number, bool is_local) {
    const char *id = session->room->choices.items[number].id;
    const char *name = room_map_name(session, &session->room->choices, number);
    bool is_from_host = strcmp(id, HOST_MAP_ID) == 0;
    Map map;
    bool is_stock = load_stock_map(id, name, &map);
    // A server on this computer offers the player's own files too, and those are listed already.
    if (is_from_host ? has_own_map(page, &session->room->host_map.hash) : is_local && !is_stock) {
        return;
    }
    MapChoice *choice = add_choice(page, name);
    memcpy(choice->id, id, sizeof choice->id);
    if (is_stock) {
        show_map(choice, &map);
        map_free(&map);
    } else if (is_from_host) {
        choice->note = "A player's own";
    }
}

static void close_map_choice(void *state) {
    MapChoicePage *page = state;
    for (int i = 0; i < page->count; i++) {
        map_picture_free(&page->choices[i].picture);
    }
    free(page->choices);
    *page = (MapChoicePage){0};
}

static void open_map_choice(Menu *menu) {
    MapChoicePage *page = menu_state(menu);
    const Session *session = menu->play->connection->session;
    bool is_local = play_request_is_local(&menu->play->connection->request);
    close_map_choice(page);
    FileList files = {0};
    if (session->room->takes_maps) {
        file_list_add(&files, path_for_user(USER_DATA, "maps").text, "*.map");
    }
    for (int i = 0; i < files.count; i++) {
        add_own_map(page, &files.paths[i], is_local);
    }
    file_list_free(&files);
    page->own_count = page->count;
    for (int i = 0; i < session->room->choices.count; i++) {
        add_server_map(page, session, i, is_local);
    }
}

static bool is_chosen(const MapChoice *choice, const Session *session) {
    if (choice->file.text[0]) {
        return key_equals(&choice->hash, &session->map_hash);
    }
    return room_maps_find(&session->room->maps, choice->id) >= 0;
}

static bool run_tile(Form *form, Box box, const MapChoice *choice, bool is_current) {
    Canvas *canvas = form->canvas;
    bool pressed = form_tile(form, box, choice->name);
    Box inside = box_inset(box, GAP, GAP);
    TextStyle style = centred(small_text());
    if (choice->note) {
        canvas_label(canvas, cut_bottom(&inside, line_height(style), 0),
                     in_colour(style, choice->has_fault ? ALARM : FAINT_INK), "%s", choice->note);
    }
    style = is_current ? in_bold(in_colour(style, ACCENT)) : in_colour(style, INK);
    canvas_label(canvas, cut_bottom(&inside, line_height(style), 0.5f * GAP), style,
                 is_current ? "✓ %s" : "%s", choice->name);
    if (choice->picture.pixels) {
        map_picture_draw(canvas, inside, &choice->picture);
    } else {
        canvas_sign(canvas, box_middle(inside), 40, CREASE, "?");
    }
    return pressed;
}

static void choose(Menu *menu, const MapChoice *choice) {
    if (choice->file.text[0]) {
        if (play_lobby_choose_own_map(menu->play, choice->file.text)) {
            menu->command = MENU_BACK;
        }
        return;
    }
    Command command = {.kind = COMMAND_SET_MAPS};
    command_add_map(&command, choice->id);
    session_command(menu->play->connection->session, &command);
    menu->command = MENU_BACK;
}

static void run_tiles(Menu *menu, Box *space, int first, int end) {
    const MapChoicePage *page = menu_state(menu);
    const Session *session = menu->play->connection->session;
    Grid grid = grid_of(space, LEAST_TILE_WIDTH, TILE_HEIGHT, GAP);
    for (const MapChoice *choice = page->choices + first; choice < page->choices + end; choice++) {
        if (run_tile(&menu->form, cut_cell(&grid), choice, is_chosen(choice, session))) {
            choose(menu, choice);
        }
    }
}

static void run_map_choice(Menu *menu) {
    MapChoicePage *page = menu_state(menu);
    const RoomDescription *room = menu->play->connection->session->room;
    Canvas *canvas = menu->form.canvas;
    Box *space = menu_card(menu, WIDE_CARD, FITTED_CARD);
    int first = page->list_page * CHOICES_PER_PAGE;
    int end = min_int(page->count, first + CHOICES_PER_PAGE);
    int own_end = clamp_int(page->own_count, first, end);
    if (room->takes_maps && (first == 0 || own_end > first)) {
        cut_heading(canvas, space, "Your arenas");
        cut_paragraph(canvas, space, small_text(),
                      page->own_count > 0
                          ? "Rounds on your own maps count only in this room."
                          : "The arenas that you draw or keep will be here. Look under Maps on the "
                            "title page.");
        run_tiles(menu, space, first, own_end);
        cut_top(space, GAP, 0);
    }
    if (own_end < end) {
        cut_heading(canvas, space, "The server's maps");
        run_tiles(menu, space, own_end, end);
    }
    menu_back_button(menu);
    menu_pager(menu, &page->list_page, page->count, CHOICES_PER_PAGE);
    if (!room_allows(room, COMMAND_SET_MAPS)) {
        menu->command = MENU_BACK;
    }
}

const Page MAP_CHOICE_PAGE = {.title = "Choose a map",
                              .run = run_map_choice,
                              .state_size = sizeof(MapChoicePage),
                              .open = open_map_choice,
                              .close = close_map_choice};
