// The player's recordings.
#include "menu/pages.h"

#include "base/numbers.h"
#include "platform/file_list.h"
#include "screens/replay_screen.h"

enum { REPLAYS_PER_PAGE = 10 };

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
} ReplaysPage;

static void load(void *data) {
    Loading *loading = data;
    loading->loaded = playback_load(&loading->playback, loading->path.text, &loading->error);
}

static void discard(void *data) {
    playback_free(&((Loading *)data)->playback);
}

static void open_replays(Menu *menu) {
    ReplaysPage *page = menu_state(menu);
    file_list_free(&page->files);
    file_list_add(&page->files, replay_directory().text, "*.replay");
}

static bool update_replays(void *state, Nanos now) {
    (void)now;
    return ((ReplaysPage *)state)->loading;
}

static void close_replays(void *state) {
    ReplaysPage *page = state;
    file_list_free(&page->files);
    task_release(page->loading);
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
    Box row = {space.x, space.y, space.width, 35};
    int first = page->list_page * REPLAYS_PER_PAGE;
    for (int i = first; i < min_int(files->count, first + REPLAYS_PER_PAGE); i++) {
        const Path *file = &files->paths[files->count - 1 - i];
        Box box = next_row(&row);
        bool focused = false;
        if (form_tile(&menu->form, box, &focused) && !page->loading) {
            page->loading = task_start(load, discard, &(Loading){*file}, sizeof(Loading));
        }
        canvas_text(canvas, v2(box.x + 14, box.y + box.height / 2),
                    (TextStyle){15, INK, .most_width = box.width - 28}, "%s", title_of(file).text);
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
