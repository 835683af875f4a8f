// The player's recordings.
#include "menu/pages.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "platform/file_list.h"
#include "screens/replay_screen.h"

enum { REPLAYS_PER_PAGE = 7 };

typedef struct {
    Path path;
    bool loaded;
    Playback playback;
    Error error;
} Loading;

typedef struct {
    FileList files;
    int list_page;
    Task *loading;
    // Of the page of the list that is shown, so far. Each takes a whole playing, so they come one
    // at a time.
    Error summaries[REPLAYS_PER_PAGE];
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

static Error summary_of(const Match *match) {
    int *order = alloc_zeroed((size_t)match->world.snake_capacity, sizeof *order);
    int count = match_standings(match, order);
    Error summary;
    error_format(&summary, "%s", match_rules(match)->title);
    if (match_is_quest(match)) {
        error_format(&summary, "Quest · %s after %d moves", match->playing ? "left" : "won",
                     match->quest.moves.count);
    } else if (count > 0) {
        const Player *best = &match->players[order[0]];
        error_format(&summary, "%s · %s %s with %d · %d playing:", summary.text, best->profile.name,
                     match->playing ? "led" : "came first", best->tally.score, count);
        for (int i = 0; i < min_int(count, 4); i++) {
            error_format(&summary, "%s%s %s", summary.text, i ? "," : "",
                         match->players[order[i]].profile.name);
        }
    }
    free(order);
    return summary;
}

// The summary takes the place of the error.
static void summarise(void *data) {
    Loading *loading = data;
    load(loading);
    if (loading->loaded) {
        playback_seek(&loading->playback, loading->playback.length);
        loading->error = summary_of(&loading->playback.replica.match);
    }
}

static void fetch_summaries(ReplaysPage *page) {
    const Loading *done = task_result(page->summarising);
    if (done) {
        page->summaries[page->summary_count++] = done->error;
    }
    if (done || page->summarised_page != page->list_page) {
        task_release(page->summarising);
        page->summarising = NULL;
        page->summary_count *= page->summarised_page == page->list_page;
        page->summarised_page = page->list_page;
    }
    int next = page->files.count - 1 - page->list_page * REPLAYS_PER_PAGE - page->summary_count;
    if (!page->summarising && page->summary_count < REPLAYS_PER_PAGE && next >= 0) {
        page->summarising =
            task_start(summarise, discard, &(Loading){page->files.paths[next]}, sizeof(Loading));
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

static Path title_of(const Path *file) {
    Path stem = path_stem(file->text);
    char parts[6][5];
    int used = 0;
    if (sscanf(stem.text, "auto-%4[0-9]%2[0-9]%2[0-9]-%2[0-9]%2[0-9]%2[0-9]-%n", parts[0], parts[1],
               parts[2], parts[3], parts[4], parts[5], &used) < 6 ||
        !used) {
        return stem;
    }
    for (char *gap = NULL; (gap = strchr(stem.text, '_'));) {
        *gap = ' ';
    }
    return path_of("%s-%s-%s  %s:%s     %s", parts[0], parts[1], parts[2], parts[3], parts[4],
                   stem.text + used);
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
        const Path *file = &files->paths[files->count - 1 - i];
        Box box = next_row(&row);
        bool focused = false;
        if (form_tile(&menu->form, box, &focused) && !page->loading) {
            page->loading = task_start(load, discard, &(Loading){*file}, sizeof(Loading));
        }
        canvas_text(canvas, v2(box.x + 14, box.y + 16),
                    (TextStyle){15, INK, .most_width = box.width - 28}, "%s", title_of(file).text);
        canvas_text(canvas, v2(box.x + 14, box.y + 37),
                    (TextStyle){13, FAINT_INK, .most_width = box.width - 28}, "%s",
                    i - first < page->summary_count ? page->summaries[i - first].text : "…");
    }
    canvas_text(canvas, v2(space.x + space.width / 2, space.y + 0.43f * space.height),
                (TextStyle){17, FAINT_INK, ALIGN_CENTRE},
                files->count ? " " : "Play a match, and it will be here.");
    menu_pager(menu, &page->list_page, files->count, REPLAYS_PER_PAGE);
    Path note = IN_BROWSER
                    ? path_of("The latest %d are kept.", MOST_AUTOMATIC_REPLAYS)
                    : path_of("The latest %d are kept. To keep one for good, rename it in %s",
                              MOST_AUTOMATIC_REPLAYS, replay_directory().text);
    menu_foot_note(menu, 1, FAINT_INK, page->loading ? "Loading…" : note.text);
    menu_back_button(menu);
    // Back wins over a replay that has only just loaded.
    Loading *loading = menu->form.press == PRESS_BACK || menu->command == MENU_BACK
                           ? NULL
                           : task_result(page->loading);
    if (loading && loading->loaded) {
        menu_show_screen(menu, replay_screen_create(menu->context, &loading->playback));
    } else if (loading) {
        menu->context->toast.message = loading->error;
    }
    if (loading) {
        task_release(page->loading);
        page->loading = NULL;
    }
}

const Page REPLAYS_PAGE = {"Replays",    run_replays,    sizeof(ReplaysPage),
                           open_replays, update_replays, close_replays};
