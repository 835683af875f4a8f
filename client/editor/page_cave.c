// A cave's formula, with a picture that follows the typing.
#include "editor/fields.h"

#include "editor/sheet.h"
#include "field/field.h"
#include "mapfile/map_rewrite.h"
#include "menu/pages.h"

static const float PICTURE_HEIGHT = 190;

typedef struct {
    char field[MAP_FIELD_CAPACITY];
    char threshold[32];
} CavePage;

static void open_cave(Menu *menu) {
    CavePage *page = menu_state(menu);
    const Map *map = &editor_in(menu)->document.map;
    memcpy(page->field, map->field, sizeof page->field);
    SDL_strlcpy(page->threshold, threshold_text(map->threshold).text, sizeof page->threshold);
}

// The map keeps the last that made sense, since its file must always be one that opens.
static bool apply(const CavePage *page, Map *map, Error *error) {
    char field[MAP_FIELD_CAPACITY];
    char threshold[sizeof page->threshold];
    set_trimmed(field, sizeof field, page->field);
    set_trimmed(threshold, sizeof threshold, page->threshold);
    char *end = NULL;
    double value = strtod(threshold, &end);
    if (*end || !isfinite(value)) {
        return FAIL(error, _("the threshold is a number, such as 0.25"));
    }
    Field compiled;
    if (field[0] && !field_compile(field, &compiled, error)) {
        return false;
    }
    if (!map->field[0]) {
        map->rock_is_pending = true;
    }
    memcpy(map->field, field, sizeof field);
    map->threshold = value;
    return true;
}

static void draw_picture(Editor *editor, Canvas *canvas, Box *space) {
    SheetFrame frame =
        sheet_frame_in(canvas, &editor->document.map, cut_top(space, PICTURE_HEIGHT, GAP));
    sheet_draw(&frame, editor);
}

static void run_cave(Menu *menu) {
    CavePage *page = menu_state(menu);
    Editor *editor = editor_in(menu);
    Map *map = &editor->document.map;
    Form *form = &menu->form;
    Box *space = menu_card(menu, NARROW_CARD, FITTED_CARD);
    text_field(menu, form_row(form, space),
               (TextField){_("Formula"), "sin(x/3) * sin(y/3)", page->field, sizeof page->field});
    Error error;
    vec4s colour = ALARM;
    Text message = apply(page, map, &error) ? status_message(editor, &colour)
                                            : text_of(_("Not used yet: %s."), error.text);
    Box line = cut_top(space, 2 * line_height(small_text()), 0);
    canvas_wrapped(form->canvas, &line, in_colour(small_text(), colour), 0, message.text);
    // On a small screen the card hides the map behind it.
    if (canvas_is_small(form->canvas)) {
        draw_picture(editor, form->canvas, space);
    }
    text_field(menu, form_row(form, space),
               (TextField){_("Threshold"), "0", page->threshold, sizeof page->threshold});
    if (map->field[0]) {
        form_toggle(form, form_row(form, space), _("The rock makes walls"), &map->rock_is_pending);
    }
    cut_paragraph(
        form->canvas, space, small_text(),
        _("There is rock wherever the formula is above the threshold. x runs east, y south "
          "and z up. It can use pi, + - * / ^, sin, cos, tanh, abs, sqrt, exp, min and max."));
    menu_back_button(menu);
    commit_page(menu);
}

const Page CAVE_PAGE = {.title = NC_("kind of map", "Cave"),
                        .run = run_cave,
                        .state_size = sizeof(CavePage),
                        .open = open_cave};
