// The map of the campaign's chapters, with the player's progress.
#include "menu/pages.h"

#include "base/numbers.h"
#include "mapfile/campaign.h"
#include "menu/chapter_map.h"
#include "menu/record_page.h"
#include "system/translate.h"

// The whole campaign is on the first page, with room for some of the player's own.
enum { QUESTS_PER_PAGE = CAMPAIGN_MOST_QUESTS + 16, MAP_CARD = 1180 };
_Static_assert(QUESTS_PER_PAGE + 8 < MOST_WIDGETS, "a form must hold a page of quests");

typedef struct {
    RecordPage base;
    // This borrows from the record, and is empty until that has come.
    QuestList list;
    QuestPictures pictures;
    int list_page;
    // This lasts for one visit only, or a quest would fail to start whenever a server has the port.
    bool open_to_lan;
    // The player is stepping through the servers, so the focus stays where it is.
    bool keeps_focus;
} QuestsPage;

static void forget_list(QuestsPage *page) {
    quest_list_free(&page->list);
    page->list_page = 0;
}

static void open_quests(Menu *menu) {
    QuestsPage *page = menu_state(menu);

    forget_list(page);
    page->keeps_focus = false;
    record_page_open(menu);
}

static void close_quests(void *state) {
    QuestsPage *page = state;
    quest_list_free(&page->list);
    quest_pictures_free(&page->pictures);
    record_page_close(state);
}

static void run_choices(Menu *menu, QuestsPage *page, Box *space) {
    Form *form = &menu->form;
    Grid grid = form_grid(form, space, 280);
    daily_button(menu, cut_cell(&grid));
    Box cell = cut_cell(&grid);
    if (record_page_choose_server(menu, &page->base, &cell)) {
        forget_list(page);
        page->keeps_focus = true;
    }
    if (!IN_BROWSER && play_request_is_local(&page->base.request)) {
        form_toggle(form, cut_cell(&grid), _("Open to the LAN"), &page->open_to_lan);
    }
}

// Returns the quest that should get the focus, or -1.
static int take_record(QuestsPage *page, const json_t *record, const char *last_quest) {
    if (!record || page->list.count > 0) {
        return -1;
    }
    forget_list(page);
    page->list = quest_list_of(record);
    if (page->keeps_focus || page->list.count == 0) {
        return -1;
    }
    int place = quest_list_first_choice(&page->list, last_quest);
    page->list_page = place / QUESTS_PER_PAGE;
    return place;
}

// The page scrolls only if the quest is out of sight, and then its chapter's name comes to the top.
static void show_quest(Form *form, const QuestList *list, int place, int widget) {
    int above = 0;
    while (above < place % QUESTS_PER_PAGE &&
           strcmp(list->items[place - above - 1].chapter, list->items[place].chapter) == 0) {
        above++;
    }
    Box tile = form->widgets[widget].box;
    float top = form->widgets[widget - above].box.y - CHAPTER_HEADROOM - form->body.y;
    bool is_in_sight = tile.y + tile.height < form->body.y + form->body.height;
    form->scroll = is_in_sight ? 0 : glm_clamp(top, 0, form->most_scroll);
    form->focus = widget;
    form->seeks_focus = true;
}

static void note_progress(Menu *menu, const QuestList *list) {
    int solved = 0;
    int perfect = 0;
    for (int i = 0; i < list->count; i++) {
        const ListedQuest *quest = &list->items[i];
        solved += quest->moves ? 1 : 0;
        perfect += listed_quest_is_perfect(quest) ? 1 : 0;
    }
    if (solved > 0) {
        menu_header_note(menu, INK,
                         text_of(_("✓ %d of %d    ★ %d"), solved, list->count, perfect).text);
    } else if (list->count > 0) {
        menu_header_note(menu, FAINT_INK, _("Play them in any order"));
    }
}

static void play_quest(Menu *menu, const QuestsPage *page, const ListedQuest *quest) {
    PlayRequest request = page->base.request;
    request.open_to_lan = page->open_to_lan;
    request.hello.mode = MODE_QUEST + 1;
    // Friends then join this quest, whichever button they press.
    request.hello.wants_lobby = page->open_to_lan;
    SDL_strlcpy(request.hello.quest, quest->id, sizeof request.hello.quest);
    menu_play(menu, &request);
}

static void run_quests(Menu *menu) {
    QuestsPage *page = menu_state(menu);
    Form *form = &menu->form;
    Box *space = menu_card(menu, MAP_CARD, form->canvas->height);
    run_choices(menu, page, space);
    int focused =
        take_record(page, record_page_begin(menu, &page->base, space), menu->context->last_quest);
    int first_widget = form->count;
    int first = page->list_page * QUESTS_PER_PAGE;
    const ListedQuest *chosen =
        chapter_map_run(form, space,
                        (ChapterMap){.list = &page->list,
                                     .pictures = &page->pictures,
                                     .first = first,
                                     .end = min_int(page->list.count, first + QUESTS_PER_PAGE)});
    menu_back_button(menu);
    menu_pager(menu, &page->list_page, page->list.count, QUESTS_PER_PAGE);
    note_progress(menu, &page->list);
    if (focused >= 0) {
        show_quest(form, &page->list, focused, first_widget + focused - first);
    }
    if (chosen) {
        play_quest(menu, page, chosen);
    }
}

const Page QUESTS_PAGE = {.title = N_("Quests"),
                          .run = run_quests,
                          .state_size = sizeof(QuestsPage),
                          .open = open_quests,
                          .update = record_page_update,
                          .close = close_quests};
