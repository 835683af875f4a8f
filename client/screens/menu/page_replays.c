// The player's recordings.
#include "menu/pages.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "platform/file_list.h"
#include "replay/recording.h"
#include "screens/replay_screen.h"
#include "system/translate.h"

enum { REPLAYS_PER_PAGE = 7 };

typedef struct {
    Path path;
    bool loaded;
    Playback playback;
    Error error;
    // Only `summarise` fills this in.
    Text summary;
} Loading;

typedef struct {
    FileList files;
    int list_page;
    Task *loading;
    // These are for the page of the list that is shown. Each takes a whole playing, so they come
    // one at a time.
    Text summaries[REPLAYS_PER_PAGE];
    int summary_count;
    int summarised_page;
    Task *summarising;
} ReplaysPage;

static void load(void *data) {
    Loading *loading = data;
    loading->loaded = playback_load(&loading->playback, loading->path.text, &loading->error);
}

static void discard(void *data) {
    playback_free(&((Loading *)data)->playback);
}

static Text summary_of(const Match *match) {
    Text summary = text_of("%s", translated(match_rules(match)->title));
    if (match_rules(match)->goes_by_moves) {
        int moves = match->quest.moves.count;
        text_append(&summary, " · ");
        text_append(&summary,
                    // Translators: The player gave the quest up.
                    match->playing ? ngettext("left after %d move", "left after %d moves", moves)
                                   : ngettext("won after %d move", "won after %d moves", moves),
                    moves);
        return summary;
    }
    int *order = alloc_zeroed((size_t)match->world.snake_capacity, sizeof *order);
    int count = match_standings(match, order);
    if (count > 0) {
        const Player *best = &match->players[order[0]];
        text_append(&summary, " · ");
        // Translators: These are a player's name and score.
        text_append(&summary, match->playing ? _("%s led with %d") : _("%s came first with %d"),
                    best->profile.name, best->tally.score);
        text_append(&summary, " · ");
        // Translators: The players' names follow.
        text_append(&summary, ngettext("%d playing:", "%d playing:", count), count);
    }
    for (int i = 0; i < min_int(count, 4); i++) {
        text_append(&summary, "%s %s", i ? "," : "", match->players[order[i]].profile.name);
    }
    free(order);
    return summary;
}

static void summarise(void *data) {
    Loading *loading = data;
    load(loading);
    if (loading->loaded) {
        playback_seek(&loading->playback, loading->playback.length);
        loading->summary = summary_of(&loading->playback.replica.match);
    } else {
        loading->summary = text_of("%s", loading->error.text);
    }
}

static void fetch_summaries(ReplaysPage *page) {
    const Loading *done = task_result(page->summarising);
    if (done) {
        page->summaries[page->summary_count++] = done->summary;
    }
    if (done || page->summarised_page != page->list_page) {
        task_release(page->summarising);
        page->summarising = NULL;
    }
    if (page->summarised_page != page->list_page) {
        page->summary_count = 0;
        page->summarised_page = page->list_page;
    }
    int next = page->files.count - 1 - page->list_page * REPLAYS_PER_PAGE - page->summary_count;
    if (!page->summarising && page->summary_count < REPLAYS_PER_PAGE && next >= 0) {
        page->summarising = task_start(
            summarise, discard, &(Loading){.path = page->files.paths[next]}, sizeof(Loading));
    }
}

static void open_replays(Menu *menu) {
    ReplaysPage *page = menu_state(menu);
    file_list_free(&page->files);
    file_list_add(&page->files, replay_directory().text, "*.replay");
    page->summarised_page = -1;
}

static bool update_replays(void *state, Nanos now) {
    (void)now;
    return ((ReplaysPage *)state)->loading || ((ReplaysPage *)state)->summarising;
}

static void close_replays(void *state) {
    ReplaysPage *page = state;
    file_list_free(&page->files);
    task_release(page->loading);
    task_release(page->summarising);
}

// An automatic replay's name has the time and the map. Any other name is the player's own.
static Text title_of(const Path *file) {
    Text name = text_of("%s", path_stem(file->text).text);
    char parts[6][5];
    int used = 0;
    int matched = sscanf(name.text, "%*4[a-z]-%4[0-9]%2[0-9]%2[0-9]-%2[0-9]%2[0-9]%2[0-9]-%n",
                         parts[0], parts[1], parts[2], parts[3], parts[4], parts[5], &used);
    if (matched < 6 || !used || !(replay_is_automatic(file) || replay_is_kept(file))) {
        return name;
    }
    for (char *letter = name.text; *letter; letter++) {
        if (*letter == '_') {
            *letter = ' ';
        }
    }
    return text_of("%s-%s-%s  %s:%s     %s", parts[0], parts[1], parts[2], parts[3], parts[4],
                   translated_map_text(name.text + used));
}

static void show_if_loaded(Menu *menu, ReplaysPage *page) {
    Loading *loading = task_result(page->loading);
    if (!loading) {
        return;
    }
    if (loading->loaded) {
        menu_show_screen(menu, replay_screen_create(menu->context, &loading->playback));
    } else {
        toast_show(&menu->context->toast, "%s", loading->error.text);
    }
    task_release(page->loading);
    page->loading = NULL;
}

static void run_buttons(Menu *menu, ReplaysPage *page, Path *file, Box row) {
    Box box = cut_column(&row, IN_BROWSER ? 2 : 1, GAP);
    bool is_kept = replay_is_kept(file);
    if ((is_kept || replay_is_automatic(file)) &&
        form_button(&menu->form, box, is_kept ? _("★ Kept") : C_("a replay, for good", "Keep"))) {
        Error error;
        if (!replay_switch_keeping(file, &error)) {
            toast_show(&menu->context->toast, "%s", error.text);
        }
        // A summary that is being made would look for the old name.
        if (page->summarising) {
            page->summarised_page = -1;
        }
    }
    if (IN_BROWSER && form_button(&menu->form, row, _("Download"))) {
        shell_offer_file(file->text, strrchr(file->text, '/') + 1);
    }
}

static float width_of_buttons(const Form *form) {
    float width = fmaxf(form_button_width(form, _("★ Kept")),
                        form_button_width(form, C_("a replay, for good", "Keep")));
    if (IN_BROWSER) {
        return 2 * fmaxf(width, form_button_width(form, _("Download"))) + GAP;
    }
    return width;
}

// The buttons are at the right of the row, or under it where that is narrow.
static void run_row(Menu *menu, ReplaysPage *page, Path *file, const char *summary, Box *space) {
    Canvas *canvas = &menu->context->canvas;
    float buttons_width = width_of_buttons(&menu->form);
    Box box = cut_top(space, fmaxf(form_row_height(&menu->form), 54), GAP);
    Box buttons = box.width - buttons_width < 280 ? form_row(&menu->form, space)
                                                  : cut_right(&box, buttons_width, GAP);
    Text title = title_of(file);
    if (form_tile(&menu->form, box, title.text) && !page->loading) {
        page->loading = task_start(load, discard, &(Loading){.path = *file}, sizeof(Loading));
    }
    Box lines = box_inset(tile_inside(box), 0, 7);
    canvas_label(canvas, cut_top(&lines, line_height(plain_text()), 0), plain_text(), "%s",
                 title.text);
    canvas_label(canvas, lines, small_text(), "%s", summary);
    run_buttons(menu, page, file, buttons);
}

static void offer_to_open_file(Menu *menu, ReplaysPage *page, Box box) {
    if (form_button(&menu->form, box, _("Open a file"))) {
        shell_ask_for_file(REPLAY_MOST_BYTES);
    }
    if (menu->form.event.type == SDL_USEREVENT && !page->loading) {
        // A browser has no threads, so the task has read the file when this returns.
        page->loading =
            task_start(load, discard, &(Loading){.path = {SHELL_CHOSEN_FILE}}, sizeof(Loading));
        remove(SHELL_CHOSEN_FILE);
    }
}

static void run_replays(Menu *menu) {
    ReplaysPage *page = menu_state(menu);
    Canvas *canvas = &menu->context->canvas;
    const FileList *files = &page->files;
    Box *space =
        menu_card(menu, MIDDLE_CARD + 80, files->count > REPLAYS_PER_PAGE ? 600 : FITTED_CARD);
    menu_empty_note(menu, space, INK, files->count ? "" : _("Play a match, and it will be here."));
    fetch_summaries(page);
    int first = page->list_page * REPLAYS_PER_PAGE;
    for (int i = first; i < min_int(files->count, first + REPLAYS_PER_PAGE); i++) {
        run_row(menu, page, &files->paths[files->count - 1 - i],
                i - first < page->summary_count ? page->summaries[i - first].text : "…", space);
    }
    if (IN_BROWSER) {
        offer_to_open_file(menu, page, form_row(&menu->form, space));
    }
    // Translators: This counts replays. Older ones are deleted.
    Text note = text_of(ngettext("The latest %d always stays.", "The latest %d always stay.",
                                 MOST_AUTOMATIC_REPLAYS),
                        MOST_AUTOMATIC_REPLAYS);
    if (!IN_BROWSER) {
        text_append(&note, " ");
        text_append(&note, _("They are in %s"), replay_directory().text);
    }
    cut_paragraph(canvas, space, small_text(), page->loading ? _("Loading…") : note.text);
    menu_back_button(menu);
    menu_pager(menu, &page->list_page, files->count, REPLAYS_PER_PAGE);
    // Back wins over a replay that has only just loaded.
    if (menu->form.press != PRESS_BACK && menu->command != MENU_BACK) {
        show_if_loaded(menu, page);
    }
}

const Page REPLAYS_PAGE = {.title = N_("Replays"),
                           .run = run_replays,
                           .state_size = sizeof(ReplaysPage),
                           .open = open_replays,
                           .update = update_replays,
                           .close = close_replays};
