// The campaign, chapter by chapter, with the player's progress.
#include "menu/pages.h"

#include "base/numbers.h"
#include "mapfile/map_load.h"
#include "menu/record_page.h"
#include "platform/file_list.h"
#include "ui/map_picture.h"

enum { QUESTS_PER_PAGE = 64, QUEST_HEIGHT = 112, MOST_PICTURES = 128 };

typedef struct {
    RecordPage base;
    int list_page;
    // This lasts for one visit only, or a quest would fail to start whenever a server has the port.
    bool open_to_lan;
    // These are of the stock quests and the player's own. A server may have others, which get no
    // picture. The id of one of the player's own ends at its #.
    struct {
        char id[QUEST_ID_CAPACITY];
        MapPicture picture;
    } pictures[MOST_PICTURES];
    int picture_count;
} QuestsPage;

static void load_pictures(QuestsPage *page, Path folder, const char *id_ending) {
    FileList files = {0};
    file_list_add(&files, folder.text, "*.map");
    for (int i = 0; i < files.count && page->picture_count < MOST_PICTURES; i++) {
        Map map;
        if (!map_load(files.paths[i].text, &map, NULL, &(Error){0})) {
            continue;
        }
        if (map.kind == MAP_QUEST) {
            SDL_strlcpy(page->pictures[page->picture_count].id,
                        text_of("%s%s", path_stem(files.paths[i].text).text, id_ending).text,
                        QUEST_ID_CAPACITY);
            page->pictures[page->picture_count++].picture = map_picture_of(&map);
        }
        map_free(&map);
    }
    file_list_free(&files);
}

static void open_quests(Menu *menu) {
    QuestsPage *page = menu_state(menu);
    if (page->picture_count == 0) {
        load_pictures(page, map_stock_directory(MAP_QUEST), "");
        load_pictures(page, path_for_user(USER_DATA, "maps"), "#");
    }
    record_page_open(menu);
}

static void close_quests(void *state) {
    QuestsPage *page = state;
    for (int i = 0; i < page->picture_count; i++) {
        map_picture_free(&page->pictures[i].picture);
    }
    record_page_close(state);
}

static void draw_progress(Canvas *canvas, Box box, const json_t *quest) {
    int moves = json_field_int(quest, "moves");
    int par = json_field_int(quest, "par");
    TextStyle style = centred(small_text());
    if (moves) {
        canvas_label(canvas, box, in_bold(in_colour(style, moves <= par ? GOLD : ACCENT)),
                     "%s %d move%s", moves <= par ? "★" : "✓", moves, plural_ending(moves));
    } else if (json_is_true(json_object_get(quest, "checkpoint"))) {
        canvas_label(canvas, box, in_colour(style, INK), "At the checkpoint");
    } else if (par) {
        canvas_label(canvas, box, style, "par %d%s", par,
                     json_field_int(quest, "snakes") > 1 ? " · for two" : "");
    }
}

static bool run_quest(Menu *menu, const QuestsPage *page, Box box, const json_t *quest) {
    Canvas *canvas = menu->form.canvas;
    const char *name = json_field_text(quest, "name");
    bool chosen = form_tile(&menu->form, box, name);
    Box inside = box_inset(box, 0.5f * GAP, GAP);
    Box progress = cut_bottom(&inside, line_height(small_text()), 0);
    canvas_label(canvas, cut_bottom(&inside, line_height(small_text()), 0.5f * GAP),
                 centred(in_colour(small_text(), INK)), "%s", name);
    draw_progress(canvas, progress, quest);
    const char *id = json_field_text(quest, "id");
    Text without_hash = text_of("%.*s", (int)strcspn(id, "#") + 1, id);
    for (int i = 0; i < page->picture_count; i++) {
        if (strcmp(page->pictures[i].id, without_hash.text) == 0) {
            map_picture_draw(canvas, box_inset(inside, GAP, 0), &page->pictures[i].picture);
        }
    }
    return chosen;
}

// Returns the quest that was chosen, or NULL.
static const json_t *run_chapters(Menu *menu, const QuestsPage *page, Box *space,
                                  const json_t *quests) {
    const json_t *chosen = NULL;
    const char *chapter = NULL;
    Grid grid = {0};
    int first = page->list_page * QUESTS_PER_PAGE;
    for (int i = first; i < min_int((int)json_array_size(quests), first + QUESTS_PER_PAGE); i++) {
        const json_t *quest = json_array_get(quests, (size_t)i);
        if (!chapter || strcmp(chapter, json_field_text(quest, "chapter")) != 0) {
            cut_top(space, chapter ? GAP : 0, 0);
            chapter = json_field_text(quest, "chapter");
            cut_heading(menu->form.canvas, space, chapter);
            grid = grid_of(space, 116, QUEST_HEIGHT, GAP);
        }
        if (run_quest(menu, page, cut_cell(&grid), quest)) {
            chosen = quest;
        }
    }
    return chosen;
}

static void run_quests(Menu *menu) {
    QuestsPage *page = menu_state(menu);
    Form *form = &menu->form;
    Box *space = menu_card(menu, MIDDLE_CARD + 80, form->canvas->height);
    const json_t *record = record_page_begin(menu, &page->base, space);
    const json_t *quests = json_object_get(record, "quests");
    const json_t *chosen = run_chapters(menu, page, space, quests);
    cut_top(space, GAP, 0);
    if (!IN_BROWSER && record && play_request_is_local(&page->base.request)) {
        form_toggle(form, form_row(form, space), "Open to the LAN", &page->open_to_lan);
    }
    PlayRequest request = page->base.request;
    request.open_to_lan = page->open_to_lan;
    request.hello.mode = MODE_QUEST + 1;
    // Friends then join this quest, whichever button they press.
    request.hello.wants_lobby = page->open_to_lan;
    SDL_strlcpy(request.hello.quest, json_field_text(chosen, "id"), sizeof request.hello.quest);
    int count = (int)json_array_size(quests);
    // Another server's quests take the place of these, and the focus goes to the first of them.
    if (record_page_choose_server(menu, &page->base, space)) {
        form->focus = 0;
    }
    menu_back_button(menu);
    menu_pager(menu, &page->list_page, count, QUESTS_PER_PAGE);
    if (chosen) {
        menu_play(menu, &request);
    }
}

const Page QUESTS_PAGE = {.title = "Quests",
                          .run = run_quests,
                          .state_size = sizeof(QuestsPage),
                          .open = open_quests,
                          .update = record_page_update,
                          .close = close_quests};
