// Resizing. Each size is made from the map as the page found it, so what one cuts off comes back
// with the next.
#include "editor/fields.h"

#include "document/block.h"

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
    NumberRange range = {_("Width"), MAP_SMALLEST_SIDE, MAP_LARGEST_SIDE,
                         is_even && map_can_become(&page->found, TOPOLOGY_SPHERE) ? 2 : 1};
    int changes = number_row(menu, space, range, &page->typed_width, &page->width);
    range.label = _("Height");
    changes += number_row(menu, space, range, &page->typed_height, &page->height);
    // Each puts what is drawn at the start, in the middle or at the end.
    const char *const across[] = {C_("place", "Left"), C_("place", "Middle"), C_("place", "Right"),
                                  NULL};
    const char *const down[] = {C_("place", "Top"), C_("place", "Middle"), C_("place", "Bottom"),
                                NULL};
    cut_heading(form->canvas, space, _("Where the drawing stays"));
    changes +=
        form_choice(form, form_row(form, space), C_("axis", "Across"), &page->across, across);
    changes += form_choice(form, form_row(form, space), C_("axis", "Down"), &page->down, down);
    menu_back_button(menu);
    if (changes > 0) {
        resize(editor, page);
        commit_page(menu);
    }
}

const Page MAP_SIZE_PAGE = {.title = N_("Size"),
                            .run = run_size,
                            .state_size = sizeof(SizePage),
                            .open = open_size,
                            .close = close_size};
