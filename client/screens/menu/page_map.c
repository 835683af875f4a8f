// One of the player's own maps, and what can be done with it.
#include "menu/pages.h"

#include "connection/map_request.h"
#include "mapfile/map_text.h"
#include "menu/map_tile.h"
#include "menu/summary_loader.h"
#include "player_data/kept_maps.h"
#include "system/translate.h"

// A larger world would hold the page up while it is built.
enum { MOST_BACKDROP_CELLS = 128 * 128 };

typedef struct {
    // This comes first, so that the page can be opened with one.
    Path file;
    SummaryLoader loader;
    MapBests bests;
    bool asks_to_delete;
} MapPage;

static void open_map(Menu *menu) {
    MapPage *page = menu_state(menu);
    // The editor may still be writing the map.
    context_flush_storage(menu->context);
    summary_loader_free(&page->loader);
    summary_loader_start_file(&page->loader, &page->file);
    map_bests_refresh(&page->bests, menu->context);
    if (strcmp(menu->backdrop->wanted.text, page->file.text) == 0) {
        backdrop_free(menu->backdrop);
    }
}

static bool update_map(void *state, Nanos now) {
    (void)now;
    MapPage *page = state;
    bool is_loading = summary_loader_update(&page->loader);
    return map_bests_update(&page->bests) || is_loading;
}

static void close_map(void *state) {
    MapPage *page = state;
    summary_loader_free(&page->loader);
    map_bests_free(&page->bests);
}

static void play(Menu *menu, const MapPage *page) {
    const MapSummary *map = &page->loader.summary;
    const RoomSettings *usual = &menu->context->preferences.room;
    PlayRequest request = {.map = page->file, .returns_to_page = true};
    map_request_choose_game(&request, map->kind, (Mode)map->mode, map->floor_count);
    if (map->kind == MAP_ARENA) {
        request.room.bot_skill = usual->bot_skill;
        request.room.speed = usual->speed;
    }
    menu_play(menu, &request);
}

static void send_map(Menu *menu, const MapPage *page) {
    Bytes text = {0};
    Error error;
    if (file_read(page->file.text, MAP_MOST_BYTES, &text, &error)) {
        open_send_page(menu, &text);
    } else {
        toast_show(&menu->context->toast, "%s", error.text);
    }
    bytes_free(&text);
}

// The page goes on with the copy, which is what the player will want to change.
static void make_copy(Menu *menu, MapPage *page) {
    Path copy;
    Error error;
    if (!kept_maps_copy(&page->file, &copy, &error)) {
        toast_show(&menu->context->toast, "%s", error.text);
        return;
    }
    toast_show(&menu->context->toast,
               _("This is the copy. The original is still among your maps."));
    page->file = copy;
    open_map(menu);
}

static void ask_to_delete(Menu *menu, MapPage *page, bool asks) {
    page->asks_to_delete = asks;
    // The question starts on its harmless answer.
    menu->form.focus = asks ? 1 : 0;
    menu->is_new_page = true;
}

// The harmless answer comes last, where a second tap on Delete lands.
static void run_question(Menu *menu, MapPage *page, Box *space) {
    Form *form = &menu->form;
    cut_paragraph(form->canvas, space, in_bold(plain_text()),
                  _("Delete this map? That cannot be undone."));

    if (form_button(form, form_row(form, space), _("Delete it"))) {
        Error error;
        if (kept_maps_delete(&page->file, &error)) {
            menu->command = MENU_BACK;
        } else {
            toast_show(&menu->context->toast, "%s", error.text);
        }
    }
    bool keeps =
        form_main_button(form, form_main_row(form, space), C_("do not delete the map", "Keep it"));
    if (keeps || form_take(form, PRESS_BACK)) {
        ask_to_delete(menu, page, false);
    }
}

static void run_main_buttons(Menu *menu, MapPage *page, Box *space) {
    Form *form = &menu->form;
    MapState state = page->loader.summary.state;
    bool edits = false;
    if (state == MAP_PLAYABLE) {
        if (form_main_button(form, form_main_row(form, space), _("Play"))) {
            play(menu, page);
        }
        // A browser's friends meet on its server, whose quests are the server's own.
        Mode mode = (Mode)page->loader.summary.mode;
        if ((!IN_BROWSER || (shell_is_servers_page() && mode != MODE_QUEST)) &&
            form_button(form, form_row(form, space), _("Play with friends"))) {
            host_own_map(menu, &page->file, mode);
        }
        Box row = form_row(form, space);
        edits = form_button(form, cut_column(&row, 2, GAP), _("Edit"));
        if (form_button(form, row, _("Send"))) {
            send_map(menu, page);
        }
    } else if (state == MAP_UNFINISHED) {
        edits = form_main_button(form, form_main_row(form, space), _("Edit"));
    }
    if (edits) {
        menu_edit_map(menu, &(MapToEdit){.file = page->file});
    }
}

static void run_file_buttons(Menu *menu, MapPage *page, Box *space) {
    Form *form = &menu->form;
    bool can_copy = page->loader.summary.state != MAP_UNREADABLE;
    int count = 1 + (can_copy ? 1 : 0) + (IN_BROWSER ? 1 : 0);
    Box row = form_row(form, space);
    if (can_copy && form_button(form, cut_column(&row, count--, GAP), _("Make a copy"))) {
        make_copy(menu, page);
    }
    if (IN_BROWSER && form_button(form, cut_column(&row, count, GAP), _("Download"))) {
        shell_offer_file(page->file.text, strrchr(page->file.text, '/') + 1);
    }
    if (form_button(form, row, _("Delete"))) {
        ask_to_delete(menu, page, true);
    }
}

static void draw_map(Menu *menu, const MapPage *page, Box *space) {
    Canvas *canvas = menu->form.canvas;
    const MapSummary *map = &page->loader.summary;
    TextStyle style = centred(small_text());
    if (map->state != MAP_UNREADABLE) {
        map_picture_draw(canvas, cut_top(space, canvas->height < 450 ? 120 : 180, GAP),
                         &map->picture);
    }
    canvas_wrapped(canvas, space, centred(large_text()), 0, translated_map_text(map->name));
    if (map->author[0]) {
        canvas_wrapped(canvas, space, style, 0, text_of(_("by %s"), map->author).text);
    }
    if (map->state != MAP_UNREADABLE) {
        canvas_wrapped(canvas, space, style, 0, map_summary_kind(map).text);
    }
    map_tile_draw_standing(canvas, cut_top(space, line_height(style), 0.5f * GAP), style, map,
                           &page->bests);
    if (map->state == MAP_PLAYABLE) {
        cut_paragraph(
            canvas, space, in_colour(style, INK),
            controls_fill_in(&menu->context->controls, translated_map_text(map->hint)).text);
    } else {
        cut_paragraph(canvas, space, in_colour(style, INK), map->fault.text);
    }
    cut_top(space, 0.5f * GAP, 0);
}

// With too little height, the picture goes beside the buttons.
static void run_map(Menu *menu) {
    MapPage *page = menu_state(menu);
    Canvas *canvas = menu->form.canvas;
    const MapSummary *map = &page->loader.summary;
    bool is_low = canvas->height < 540;
    Box *space = menu_card(menu, is_low ? MIDDLE_CARD + 40 : NARROW_CARD, FITTED_CARD);
    if (!page->loader.is_loaded) {
        menu_empty_note(menu, space, FAINT_INK, _("Loading…"));
        // Play is to have the focus when it comes, so until then only Escape leads back.
        return;
    }
    if (map->state == MAP_PLAYABLE && map->width * map->height <= MOST_BACKDROP_CELLS) {
        backdrop_show(menu->backdrop, page->file.text, MODE_RULES[map->mode]->has_land);
    } else {
        backdrop_show(menu->backdrop, "shift", true);
    }
    Columns columns = columns_begin(space, is_low ? 2 : 1, 280, WIDE_GAP);
    draw_map(menu, page, column_at(&columns, 0));
    Box *buttons = column_at(&columns, 1);
    if (page->asks_to_delete) {
        run_question(menu, page, buttons);
    } else {
        run_main_buttons(menu, page, buttons);
        run_file_buttons(menu, page, buttons);
    }
    if (!IN_BROWSER) {
        cut_paragraph(canvas, buttons, small_text(), page->file.text);
    }
    columns_end(&columns);
    menu_back_button(menu);
}

static const Page MAP_PAGE = {.title = N_("Map"),
                              .run = run_map,
                              .state_size = sizeof(MapPage),
                              .open = open_map,
                              .reopens = true,
                              .update = update_map,
                              .close = close_map};

void open_map_page(Menu *menu, const Path *file) {
    menu_open_with(menu, &MAP_PAGE, file, sizeof *file);
}
