// Resizing. Each size is made from the map as the page found it, so what one cuts off comes back
// with the next.
#include "editor/fields.h"

#include "document/block.h"

// Each puts what is drawn at the start, in the middle or at the end.
static const char *const ACROSS[] = {"left", "middle", "right", NULL};
static const char *const DOWN[] = {"top", "middle", "bottom", NULL};

typedef struct {
    Map found;
    int width;
    int height;
    int across;
    int down;
    TypedNumber typed_width;
    TypedNumber typed_height;
} SizePage;

static void open_size(Menu *menu) {
    SizePage *page = menu_state(menu);
    page->found = map_copy(&editor_in(menu)->document.map);
    page->width = page->found.width;
    page->height = page->found.height;
}

static void close_size(void *state) {
    map_free(&((SizePage *)state)->found);
}

static void resize(Editor *editor, const SizePage *page) {
    const Map *found = &page->found;
    Spot corner = {(page->width - found->width) * page->across / 2,
                   (page->height - found->height) * page->down / 2};
    map_free(&editor->document.map);
    editor->document.map = map_resized(found, page->width, page->height, corner);
}

static void run_size(Menu *menu) {
    SizePage *page = menu_state(menu);
    Editor *editor = editor_in(menu);
    Form *form = &menu->form;
    Box *space = menu_card(menu, NARROW_CARD, FITTED_CARD);
    bool is_even = page->width % 2 == 0 && page->height % 2 == 0;
    NumberRange range = {"Width", MAP_SMALLEST_SIDE, MAP_LARGEST_SIDE,
                         is_even && map_can_become(&page->found, TOPOLOGY_SPHERE) ? 2 : 1};
    int changes = number_row(menu, space, range, &page->typed_width, &page->width);
    range.label = "Height";
    changes += number_row(menu, space, range, &page->typed_height, &page->height);
    cut_heading(form->canvas, space, "Where the drawing stays");
    changes += form_choice(form, form_row(form, space), "Across", &page->across, ACROSS);
    changes += form_choice(form, form_row(form, space), "Down", &page->down, DOWN);
    menu_back_button(menu);
    if (changes > 0) {
        resize(editor, page);
        commit_page(menu);
    }
}

const Page MAP_SIZE_PAGE = {.title = "Size",
                            .run = run_size,
                            .state_size = sizeof(SizePage),
                            .open = open_size,
                            .close = close_size};
