// The stock maps, each of which opens in the editor as a copy.
#include "menu/pages.h"

#include "mapfile/campaign.h"
#include "mapfile/map_load.h"
#include "menu/map_grid.h"
#include "menu/tabs.h"
#include "system/translate.h"

typedef struct {
    int kind;
    FileList files;
    MapGrid grid;
    bool has_chosen;
} StockMapsPage;

// The quests are in the campaign's order, which begins with the plainest.
static void list_maps(Menu *menu, StockMapsPage *page) {
    Path folder = map_stock_directory((MapKind)page->kind);
    file_list_free(&page->files);
    map_grid_forget(&page->grid);
    if (page->kind == MAP_ARENA) {
        file_list_add(&page->files, folder.text, "*.map");
        return;
    }
    Campaign campaign;
    Error error;
    if (!campaign_load(&campaign, &error)) {
        toast_show(&menu->context->toast, "%s", error.text);
        return;
    }
    for (int i = 0; i < campaign.count; i++) {
        file_list_add(&page->files, folder.text, text_of("%s.map", campaign.entries[i].id).text);
    }
}

static void open_stock_maps(Menu *menu) {
    list_maps(menu, menu_state(menu));
}

static bool update_stock_maps(void *state, Nanos now) {
    (void)now;
    return map_grid_update(&((StockMapsPage *)state)->grid);
}

static void close_stock_maps(void *state) {
    StockMapsPage *page = state;
    file_list_free(&page->files);
    map_grid_forget(&page->grid);
}

static void edit_copy(Menu *menu, StockMapsPage *page, const Path *file) {
    MapToEdit map = {0};
    Error error;
    if (!file_read(file->text, MAP_MOST_BYTES, &map.copy, &error)) {
        toast_show(&menu->context->toast, "%s", error.text);
        bytes_free(&map.copy);
        return;
    }
    page->has_chosen = true;
    menu_edit_map(menu, &map);
}

static void run_tabs(Menu *menu, StockMapsPage *page, Box *space) {
    const char *const titles[] = {[MAP_ARENA] = _("Arenas"), [MAP_QUEST] = _("Quests"), NULL};
    if (tabs_run(&menu->form, form_row(&menu->form, space), &page->kind, titles)) {
        list_maps(menu, page);
    }
}

static void run_stock_maps(Menu *menu) {
    StockMapsPage *page = menu_state(menu);
    // The editor has closed, and the copy is on the page under this one.
    if (page->has_chosen) {
        menu->command = MENU_BACK;
    }
    Box *space = menu_card(menu, WIDE_CARD, menu->form.canvas->height);
    run_tabs(menu, page, space);
    cut_paragraph(menu->form.canvas, space, small_text(),
                  _("Choose a map, and change a copy of it as you like."));
    int chosen = map_grid_run(menu, &page->grid, space, map_list_of_files(&page->files));
    menu_back_button(menu);
    map_grid_pager(menu, &page->grid, page->files.count);
    if (chosen >= 0) {
        edit_copy(menu, page, &page->files.paths[chosen]);
    }
}

const Page STOCK_MAPS_PAGE = {.title = N_("Stock maps"),
                              .run = run_stock_maps,
                              .state_size = sizeof(StockMapsPage),
                              .open = open_stock_maps,
                              .update = update_stock_maps,
                              .close = close_stock_maps};
