// The shelf of the player's own maps.
#include "menu/pages.h"

#include "menu/dropped_files.h"
#include "menu/map_grid.h"
#include "player_data/kept_maps.h"
#include "system/translate.h"

typedef struct {
    // This comes first, so that the page can be opened with one.
    DropReport report;
    FileList files;
    MapGrid grid;
    MapBests bests;
    PastedText pasted;
    bool has_opened;
} MapsPage;

static void open_maps(Menu *menu) {
    MapsPage *page = menu_state(menu);
    // The editor or a game may still be writing a map.
    context_flush_storage(menu->context);
    file_list_free(&page->files);
    page->files = kept_maps_list();
    map_grid_forget(&page->grid);
    map_bests_refresh(&page->bests, menu->context);
    if (page->has_opened) {
        page->report = (DropReport){0};
    }
    page->has_opened = true;
    if (IN_BROWSER && page->files.count > 0) {
        shell_note_progress();
    }
}

static bool update_maps(void *state, Nanos now) {
    (void)now;
    MapsPage *page = state;
    bool awaits_bests = map_bests_update(&page->bests);
    return map_grid_update(&page->grid) || awaits_bests;
}

static void close_maps(void *state) {
    MapsPage *page = state;
    file_list_free(&page->files);
    map_grid_forget(&page->grid);
    map_bests_free(&page->bests);
}

static void draw_invitation(Canvas *canvas, Box *space) {
    canvas_wrapped(canvas, space, large_text(), 0.5f * GAP, _("Draw a world of your own"));
    canvas_wrapped(canvas, space, plain_text(), 2 * GAP,
                   _("Paint a puzzle or an arena on a sphere, a torus or a Klein bottle. "
                     "Play it at once, and send it to a friend as a link."));
}

static void run_buttons(Menu *menu, MapsPage *page, Box *space) {
    Form *form = &menu->form;
    Columns columns = columns_begin(space, 2, 280, GAP);
    Box first = form_main_row(form, column_at(&columns, 0));
    if (form_main_button(form, first, _("New map"))) {
        menu_edit_map(menu, &(MapToEdit){0});
    }
    Box *rest = column_at(&columns, 1);
    Box row = columns.count > 1 ? form_main_row(form, rest) : form_row(form, rest);
    if (form_button(form, cut_column(&row, IN_BROWSER ? 2 : 1, GAP), _("Copy a stock map"))) {
        menu_open(menu, &STOCK_MAPS_PAGE);
    }
    if (IN_BROWSER && form_button(form, row, _("Open files"))) {
        shell_ask_for_files();
    }
    columns_end(&columns);
    link_field(menu, space, &page->pasted);
}

static void draw_report(Canvas *canvas, Box *space, const DropReport *report) {
    TextStyle style = in_colour(small_text(), INK);
    cut_paragraph(canvas, space, in_bold(style), drop_report_count(report).text);
    for (int i = 0; i < report->refused && i < MOST_REPORTED_FILES; i++) {
        cut_paragraph(canvas, space, in_colour(style, ALARM), report->faults[i].text);
    }
}

static void draw_notes(Canvas *canvas, Box *space, int count) {
    if (count == FILE_LIST_MOST_FILES) {
        cut_paragraph(canvas, space, in_colour(small_text(), INK),
                      text_of(ngettext("There is room for %d map, and any more are not listed.",
                                       "There is room for %d maps, and any more are not listed.",
                                       FILE_LIST_MOST_FILES),
                              FILE_LIST_MOST_FILES)
                          .text);
    }
    if (IN_BROWSER) {
        cut_paragraph(canvas, space, small_text(),
                      _("You can open .map files and Sokoban collections, or drop them here."));
        return;
    }
    cut_paragraph(canvas, space, small_text(),
                  text_of(_("Drop .map files or a Sokoban collection on this window to add them. "
                            "Your maps are kept in %s"),
                          kept_maps_folder().text)
                      .text);
}

static void run_maps(Menu *menu) {
    MapsPage *page = menu_state(menu);
    Canvas *canvas = menu->form.canvas;

    int count = page->files.count;
    Box *space = menu_card(menu, count > 0 ? WIDE_CARD : NARROW_CARD, FITTED_CARD);
    if (count == 0) {
        draw_invitation(canvas, space);
    }
    run_buttons(menu, page, space);
    draw_report(canvas, space, &page->report);
    cut_top(space, 0.5f * GAP, 0);
    MapList list = map_list_of_files(&page->files);
    list.bests = &page->bests;
    int chosen = map_grid_run(menu, &page->grid, space, list);
    draw_notes(canvas, space, count);
    menu_back_button(menu);
    map_grid_pager(menu, &page->grid, count);
    if (chosen >= 0) {
        open_map_page(menu, &page->files.paths[chosen]);
    }
}

const Page MAPS_PAGE = {.title = N_("Your maps"),
                        .run = run_maps,
                        .state_size = sizeof(MapsPage),
                        .open = open_maps,
                        .reopens = true,
                        .update = update_maps,
                        .close = close_maps};
