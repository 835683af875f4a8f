#include "menu/map_grid.h"

#include "base/numbers.h"
#include "menu/map_tile.h"
#include "system/translate.h"

// One picture spends about this long on loading.
#define LOADING_TIME (10 * MILLISECOND)

static void load_file(const void *source, int place, SummaryLoader *loader) {
    const FileList *files = source;
    summary_loader_start_file(loader, &files->paths[place]);
}

MapList map_list_of_files(const FileList *files) {
    return (MapList){.count = files->count, .load = load_file, .source = files};
}

void map_grid_forget(MapGrid *grid) {
    for (int i = 0; i < MAPS_PER_PAGE; i++) {
        summary_loader_free(&grid->tiles[i]);
    }
    grid->is_loading = true;
}

// Under another page it is not run, and so stops asking.
bool map_grid_update(MapGrid *grid) {
    bool was_loading = grid->is_loading;
    grid->is_loading = false;
    return was_loading;
}

// Large maps are loaded one at a time, since each takes tens of megabytes meanwhile.
static bool has_work_in_background(MapGrid *grid) {
    bool is_at_work = false;
    for (int i = 0; i < MAPS_PER_PAGE; i++) {
        is_at_work |= summary_loader_update(&grid->tiles[i]);
    }
    return is_at_work;
}

int map_grid_run(Menu *menu, MapGrid *grid, Box *space, MapList list) {
    Form *form = &menu->form;
    grid->list_page = min_int(grid->list_page, max_int(list.count - 1, 0) / MAPS_PER_PAGE);
    int first = grid->list_page * MAPS_PER_PAGE;
    Grid cells = grid_of(space, MAP_TILE_WIDTH, MAP_TILE_HEIGHT, 1.5f * GAP);
    bool may_load = !has_work_in_background(grid) && !form->canvas->is_measuring;
    Nanos deadline = clock_now() + LOADING_TIME;
    int chosen = -1;
    for (int place = first; place < min_int(list.count, first + MAPS_PER_PAGE); place++) {
        SummaryLoader *tile = &grid->tiles[place - first];
        Box box = cut_cell(&cells);
        bool is_in_sight = box_shared(box, form->body).height > 0;
        if (is_in_sight && !tile->is_loaded && may_load) {
            list.load(list.source, place, tile);
            may_load = tile->is_loaded && clock_now() < deadline;
        }
        grid->is_loading |= is_in_sight && !tile->is_loaded;
        if (form_tile(form, box, tile->is_loaded ? translated_map_text(tile->summary.name) : "…")) {
            chosen = place;
        }
        if (is_in_sight && tile->is_loaded) {
            map_tile_draw(form->canvas, box, &tile->summary, list.bests);
        }
    }
    return chosen;
}

void map_grid_pager(Menu *menu, MapGrid *grid, int count) {
    int before = grid->list_page;
    menu_pager(menu, &grid->list_page, count, MAPS_PER_PAGE);
    if (grid->list_page != before) {
        map_grid_forget(grid);
    }
}
