// The levels of a Sokoban collection, of which the player adds one or all to their maps.
#include "menu/pages.h"

#include "base/numbers.h"
#include "menu/map_grid.h"
#include "player_data/collection.h"
#include "player_data/kept_maps.h"
#include "system/translate.h"

// One picture spends about this long on adding levels.
#define ADDING_TIME (30 * MILLISECOND)
enum { MOST_LEVELS_AT_ONCE = 200 };

typedef struct {
    // This comes first, so that the page can be opened with one.
    Collection collection;
    MapGrid grid;
    // While levels are being added, this many are still to come.
    int levels_left;
    int added;
    Error failure;
} CollectionPage;

static bool update_collection(void *state, Nanos now) {
    (void)now;
    CollectionPage *page = state;
    return map_grid_update(&page->grid) || page->levels_left > 0;
}

static void close_collection(void *state) {
    CollectionPage *page = state;
    collection_free(&page->collection);
    map_grid_forget(&page->grid);
}

static void load_level(const void *source, int place, SummaryLoader *loader) {
    const Collection *collection = source;
    Bytes text = {0};
    Error error;
    if (collection_write_level(collection, place + 1, &text, &error)) {
        summary_loader_start(loader, &collection->name, &text);
    } else {
        summary_loader_fail(loader, &collection->name, &error);
    }
}

static int levels_at_once(const CollectionPage *page) {
    return min_int(page->collection.count, MOST_LEVELS_AT_ONCE);
}

// The last level goes first, so that the shelf, which begins with the newest, has them in order.
static void add_some_levels(Menu *menu, CollectionPage *page) {
    Nanos deadline = clock_now() + ADDING_TIME;
    do {
        Error error;
        if (collection_keep_level(&page->collection, page->levels_left--, &(Path){0}, &error)) {
            page->added++;
        } else {
            page->failure = error;
        }
    } while (page->levels_left > 0 && clock_now() < deadline);
    if (page->levels_left > 0) {
        return;
    }
    if (page->added < levels_at_once(page)) {
        toast_show(&menu->context->toast,
                   // Translators: The %s says why the rest were not added.
                   ngettext("%d of %d level is now among your maps. %s",
                            "%d of %d levels are now among your maps. %s", levels_at_once(page)),
                   page->added, levels_at_once(page), page->failure.text);
    }
    menu->command = MENU_BACK;
}

static Text label_for_all(const CollectionPage *page) {
    if (page->levels_left > 0) {
        return text_of(_("Adding… %d of %d"), page->added, levels_at_once(page));
    }
    if (page->collection.count > MOST_LEVELS_AT_ONCE) {
        return text_of(
            ngettext("Add the first %d level", "Add the first %d levels", MOST_LEVELS_AT_ONCE),
            MOST_LEVELS_AT_ONCE);
    }
    if (page->collection.count == 1) {
        return text_of(_("Add the level"));
    }
    return text_of(ngettext("Add %d level", "Add all %d levels", page->collection.count),
                   page->collection.count);
}

static void start_adding(Menu *menu, CollectionPage *page) {
    Error error;
    if (kept_maps_check_room(levels_at_once(page), &error)) {
        page->levels_left = levels_at_once(page);
    } else {
        toast_show(&menu->context->toast, "%s", error.text);
    }
}

static void add_level(Menu *menu, const CollectionPage *page, int level) {
    Path file;
    Error error;
    if (kept_maps_check_room(1, &error) &&
        collection_keep_level(&page->collection, level, &file, &error)) {
        open_map_page(menu, &file);
    } else {
        toast_show(&menu->context->toast, "%s", error.text);
    }
}

static void run_collection(Menu *menu) {
    CollectionPage *page = menu_state(menu);
    Form *form = &menu->form;
    bool is_adding = page->levels_left > 0;
    Box *space = menu_card(menu, WIDE_CARD, FITTED_CARD);
    bool adds_all = form_main_button(form, form_main_row(form, space), label_for_all(page).text);
    cut_paragraph(form->canvas, space, small_text(),
                  _("Or choose one level, to add it to your maps and play it."));
    MapList list = {
        .count = page->collection.count, .load = load_level, .source = &page->collection};
    int chosen = map_grid_run(menu, &page->grid, space, list);
    menu_back_button(menu);
    map_grid_pager(menu, &page->grid, list.count);
    if (is_adding) {
        add_some_levels(menu, page);
    } else if (adds_all) {
        start_adding(menu, page);
    } else if (chosen >= 0) {
        add_level(menu, page, chosen + 1);
    }
}

const Page COLLECTION_PAGE = {.title = N_("Sokoban"),
                              .run = run_collection,
                              .state_size = sizeof(CollectionPage),
                              .update = update_collection,
                              .close = close_collection};
