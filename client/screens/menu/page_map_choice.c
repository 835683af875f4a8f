// The host of a lobby chooses its map from pictures: one of their own, or one of the server's.
#include "menu/pages.h"

#include "mapfile/map_load.h"
#include "menu/map_grid.h"
#include "menu/tabs.h"
#include "play/play_lobby.h"
#include "player_data/kept_maps.h"
#include "system/translate.h"

typedef enum { TAB_OWN, TAB_SERVER } Tab;

typedef struct {
    int tab;
    FileList own;
    // This is a copy, so that the tiles keep their places if the room's list changes.
    RoomMaps offered;
    MapGrid grid;
} MapChoicePage;

static void list_own_arenas(FileList *files) {
    *files = kept_maps_list();
    int arenas = 0;
    for (int i = 0; i < files->count; i++) {
        if (!map_file_is_quest(files->paths[i].text)) {
            files->paths[arenas++] = files->paths[i];
        }
    }
    files->count = arenas;
}

static void close_map_choice(void *state) {
    MapChoicePage *page = state;
    file_list_free(&page->own);
    map_grid_forget(&page->grid);
}

static void open_map_choice(Menu *menu) {
    MapChoicePage *page = menu_state(menu);
    const Session *session = menu->play->connection->session;
    close_map_choice(page);
    if (session->room->takes_maps) {
        list_own_arenas(&page->own);
    }
    page->tab = page->own.count > 0 ? TAB_OWN : TAB_SERVER;
    page->offered = session->room->choices;
    for (int i = 0; i < page->offered.count; i++) {
        // A stock map keeps its English name, by which its picture is found.
        if (strcmp(page->offered.items[i].id, HOST_MAP_ID) == 0) {
            SDL_utf8strlcpy(page->offered.items[i].name,
                            room_map_name(session, &session->room->choices, i), MAP_NAME_CAPACITY);
        }
    }
}

static bool update_map_choice(void *state, Nanos now) {
    (void)now;
    return map_grid_update(&((MapChoicePage *)state)->grid);
}

// A server tells only the id and the name of each map, so only a stock map gets a picture.
static void load_offered(const void *source, int place, SummaryLoader *loader) {
    const RoomMaps *offered = source;
    const char *id = offered->items[place].id;
    const char *name = offered->items[place].name;
    if (!strpbrk(id, "/.")) {
        Path file = path_of("%s/%s.map", map_stock_directory(MAP_ARENA).text, id);
        summary_loader_start_file(loader, &file);
        if (loader->summary.state == MAP_PLAYABLE && strcmp(loader->summary.name, name) == 0) {
            return;
        }
        summary_loader_free(loader);
    }
    *loader = (SummaryLoader){.is_loaded = true, .summary.state = MAP_NAME_ONLY};
    memcpy(loader->summary.name, name, MAP_NAME_CAPACITY);
}

static void choose_own(Menu *menu, const MapChoicePage *page, int place) {
    const SummaryLoader *tile = &page->grid.tiles[place % MAPS_PER_PAGE];
    if (tile->is_loaded && tile->summary.state != MAP_PLAYABLE) {
        toast_show(&menu->context->toast, _("That map cannot be played yet. %s"),
                   tile->summary.fault.text);
    } else if (play_lobby_choose_own_map(menu->play, page->own.paths[place].text)) {
        // It may still say why the map before this one would not do.
        menu->context->toast = (Toast){0};
        menu->command = MENU_BACK;
    }
}

static void choose_offered(Menu *menu, const MapChoicePage *page, int place) {
    Command command = {.kind = COMMAND_SET_MAPS};
    command_add_map(&command, page->offered.items[place].id);
    session_command(menu->play->connection->session, &command);
    menu->command = MENU_BACK;
}

static void run_tabs(Menu *menu, MapChoicePage *page, Box *space) {
    const char *const titles[] = {
        [TAB_OWN] = _("Your arenas"),
        // Translators: This tab has the server's arenas.
        [TAB_SERVER] = _("The server's"),
        NULL,
    };
    if (tabs_run(&menu->form, form_row(&menu->form, space), &page->tab, titles)) {
        map_grid_forget(&page->grid);
        page->grid.list_page = 0;
    }
    if (page->tab == TAB_OWN) {
        cut_paragraph(menu->form.canvas, space, small_text(),
                      page->own.count > 0 ? _("Rounds on your own maps count only in this room.")
                                          : _("The arenas that you make or keep will be here."));
    }
}

static void run_map_choice(Menu *menu) {
    MapChoicePage *page = menu_state(menu);
    const RoomDescription *room = menu->play->connection->session->room;
    Box *space = menu_card(menu, WIDE_CARD, menu->form.canvas->height);
    if (room->takes_maps || page->tab == TAB_OWN) {
        run_tabs(menu, page, space);
    }
    MapList list = {.count = page->offered.count, .load = load_offered, .source = &page->offered};
    if (page->tab == TAB_OWN) {
        list = map_list_of_files(&page->own);
    }
    int chosen = map_grid_run(menu, &page->grid, space, list);
    if (chosen >= 0 && page->tab == TAB_OWN) {
        choose_own(menu, page, chosen);
    } else if (chosen >= 0) {
        choose_offered(menu, page, chosen);
    }
    menu_back_button(menu);
    map_grid_pager(menu, &page->grid, list.count);
    if (!room_allows(room, COMMAND_SET_MAPS)) {
        menu->command = MENU_BACK;
    }
}

const Page MAP_CHOICE_PAGE = {.title = N_("Choose a map"),
                              .run = run_map_choice,
                              .state_size = sizeof(MapChoicePage),
                              .open = open_map_choice,
                              .update = update_map_choice,
                              .close = close_map_choice};
