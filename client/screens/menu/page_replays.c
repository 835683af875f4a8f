// The player's recordings.
#include "menu/pages.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "platform/file_list.h"
#include "replay/recording.h"
#include "screens/replay_screen.h"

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
    Text summary = text_of("%s", match_rules(match)->title);
    if (match_rules(match)->goes_by_moves) {
        text_append(&summary, " · %s after %d moves", match->playing ? "left" : "won",
                    match->quest.moves.count);
        return summary;
    }
    int *order = alloc_zeroed((size_t)match->world.snake_capacity, sizeof *order);
    int count = match_standings(match, order);
    if (count > 0) {
        const Player *best = &match->players[order[0]];
        text_append(&summary, " · %s %s with %d · %d playing:", best->profile.name,
                    match->playing ? "led" : "came first", best->tally.score, count);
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
                   name.text + used);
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

// The buttons are at the right of the row, or under it where that is narrow.
static void run_buttons(Menu *menu, ReplaysPage *page, Path *file, Box box) {
    box.width = 108;
    bool is_kept = replay_is_kept(file);
    if ((is_kept || replay_is_automatic(file)) &&
        form_button(&menu->form, box, is_kept ? "★ Kept" : "Keep")) {
        Error error;
        if (!replay_switch_keeping(file, &error)) {
            toast_show(&menu->context->toast, "%s", error.text);
        }
        // A summary that is being made would look for the old name.
        if (page->summarising) {
            page->summarised_page = -1;
        }
    }
    box.x += box.width + 6;
    if (IN_BROWSER && form_button(&menu->form, box, "Download")) {
        shell_offer_file(file->text, strrchr(file->text, '/') + 1);
    }
}

static void run_row(Menu *menu, ReplaysPage *page, Path *file, const char *summary, Box *row) {
    Canvas *canvas = &menu->context->canvas;
    Box box = next_row(row);
    Box buttons = {box.x, row->y, 0, 40};
    if (space_is_narrow(box)) {
        row->y += buttons.height + 14;
    } else {
        box.width -= IN_BROWSER ? 228 : 114;
        buttons = (Box){box.x + box.width + 6, box.y + 6, 0, 40};
    }
    Text title = title_of(file);
    if (form_tile(&menu->form, box, title.text) && !page->loading) {
        page->loading = task_start(load, discard, &(Loading){.path = *file}, sizeof(Loading));
    }
    canvas_text(canvas, v2(box.x + 14, box.y + 16),
                (TextStyle){.size = 15, .colour = INK, .most_width = box.width - 28}, "%s",
                title.text);
    canvas_text(canvas, v2(box.x + 14, box.y + 37),
                (TextStyle){.size = 13, .colour = FAINT_INK, .most_width = box.width - 28}, "%s",
                summary);
    run_buttons(menu, page, file, buttons);
}

static void offer_to_open_file(Menu *menu, ReplaysPage *page) {
    if (menu_foot_button(menu, 1, "Open a file")) {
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
    Box space = menu_wide_panel(menu);
    Box row = {space.x, space.y, space.width, 52};
    fetch_summaries(page);
    int first = page->list_page * REPLAYS_PER_PAGE;
    for (int i = first; i < min_int(files->count, first + REPLAYS_PER_PAGE); i++) {
        run_row(menu, page, &files->paths[files->count - 1 - i],
                i - first < page->summary_count ? page->summaries[i - first].text : "…", &row);
    }
    canvas_text(canvas, v2(space.x + space.width / 2, space.y + 0.43f * space.height),
                (TextStyle){.size = 17, .colour = FAINT_INK, .align = ALIGN_CENTRE},
                files->count ? " " : "Play a match, and it will be here.");
    menu_pager(menu, &page->list_page, files->count, REPLAYS_PER_PAGE);
    Text note = text_of("The latest %d always stay.", MOST_AUTOMATIC_REPLAYS);
    if (!IN_BROWSER) {
        text_append(&note, " They are in %s", replay_directory().text);
    }
    menu_foot_note(menu, IN_BROWSER ? 2 : 1, FAINT_INK, page->loading ? "Loading…" : note.text);
    menu_back_button(menu);
    if (IN_BROWSER) {
        offer_to_open_file(menu, page);
    }
    // Back wins over a replay that has only just loaded.
    if (menu->form.press != PRESS_BACK && menu->command != MENU_BACK) {
        show_if_loaded(menu, page);
    }
}

const Page REPLAYS_PAGE = {.title = "Replays",
                           .run = run_replays,
                           .state_size = sizeof(ReplaysPage),
                           .open = open_replays,
                           .update = update_replays,
                           .close = close_replays};
