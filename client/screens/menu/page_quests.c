// The campaign, chapter by chapter, with the player's progress.
#include "menu/pages.h"

#include "menu/record_page.h"

enum { ROWS = 5 };

typedef struct {
    RecordPage base;
    int list_page;
    // This lasts for one visit only, or a quest would fail to start whenever a server has the port.
    bool open_to_lan;
} QuestsPage;

static bool draw_quest(Menu *menu, Box box, const json_t *quest) {
    Canvas *canvas = &menu->context->canvas;
    int moves = json_field_int(quest, "moves");
    bool chosen = form_tile(&menu->form, box, json_field_text(quest, "name"));
    vec2s at = v2(box.x + box.width / 2, box.y + 18);
    canvas_text(
        canvas, at,
        (TextStyle){.size = 13, .colour = INK, .align = ALIGN_CENTRE, .most_width = box.width - 6},
        "%s", json_field_text(quest, "name"));
    at.y += 21;
    TextStyle small = {.size = 11, .colour = faded(FAINT_INK, 0.7f), .align = ALIGN_CENTRE};
    if (moves) {
        bool perfect = moves <= json_field_int(quest, "par");
        small.colour = perfect ? GOLD : colour_for_screen(named_colour(COLOUR_GOAL), 1);
        small.bold = true;
        canvas_text(canvas, at, small, "%s %d move%s", perfect ? "★" : "✓", moves,
                    plural_ending(moves));
    } else if (json_is_true(json_object_get(quest, "checkpoint"))) {
        canvas_text(canvas, at,
                    (TextStyle){.size = 11,
                                .colour = colour_for_screen(named_colour(COLOUR_CHECKPOINT), 1),
                                .align = ALIGN_CENTRE},
                    "At the checkpoint");
    } else {
        canvas_text(canvas, at, small, "par %d%s", json_field_int(quest, "par"),
                    json_field_int(quest, "snakes") > 1 ? " · for two" : "");
    }
    return chosen;
}

// Returns the quest that was chosen, or NULL. Counts all the rows, shown or not.
static const json_t *draw_rows(Menu *menu, Box space, const json_t *quests, int first_row,
                               int *rows) {
    const json_t *chosen = NULL;
    const char *chapter = NULL;
    int columns = space_is_narrow(space) ? 3 : 6;
    int column = 0;
    *rows = 0;
    for (size_t i = 0; i < json_array_size(quests); i++) {
        const json_t *quest = json_array_get(quests, i);
        bool new_chapter = !chapter || strcmp(chapter, json_field_text(quest, "chapter")) != 0;
        chapter = json_field_text(quest, "chapter");
        column++;
        if (new_chapter || column == columns) {
            column = 0;
            (*rows)++;
        }
        int row = *rows - 1 - first_row;
        if (row < 0 || row >= ROWS) {
            continue;
        }
        float pitch = (space.width + 6) / (float)columns;
        Box box = {space.x + pitch * (float)column, space.y + 20 + 82 * (float)row, pitch - 6, 54};
        if (new_chapter || (column == 0 && row == 0)) {
            canvas_text(
                &menu->context->canvas, v2(box.x + 2, box.y - 12),
                (TextStyle){
                    .size = 13, .colour = FAINT_INK, .bold = true, .most_width = space.width},
                "%s", chapter);
        }
        if (draw_quest(menu, box, quest)) {
            chosen = quest;
        }
    }
    return chosen;
}

static void run_quests(Menu *menu) {
    QuestsPage *page = menu_state(menu);
    Box space = menu_wide_panel(menu);
    const json_t *record = record_page_begin(menu, &page->base, space);
    const json_t *quests = json_object_get(record, "quests");
    int rows = 0;
    const json_t *chosen = draw_rows(menu, space, quests, page->list_page * ROWS, &rows);
    menu_pager(menu, &page->list_page, rows, ROWS);
    Box foot = menu_foot(menu, 1);
    foot.width = 250;
    if (!IN_BROWSER && !space_is_narrow(space) && record &&
        play_request_is_local(&page->base.request)) {
        form_toggle(&menu->form, foot, "Open to the LAN", &page->open_to_lan);
    }
    PlayRequest request = page->base.request;
    request.open_to_lan = page->open_to_lan;
    request.hello.mode = MODE_QUEST + 1;
    // Friends then join this quest, whichever button they press.
    request.hello.wants_lobby = page->open_to_lan;
    SDL_strlcpy(request.hello.quest, json_field_text(chosen, "id"), sizeof request.hello.quest);
    record_page_end(menu, &page->base);
    if (chosen) {
        menu_play(menu, &request);
    }
}

const Page QUESTS_PAGE = {.title = "Quests",
                          .run = run_quests,
                          .state_size = sizeof(QuestsPage),
                          .open = record_page_open,
                          .update = record_page_update,
                          .close = record_page_close};
