// The page that gives a map's link to copy, share or scan.
#include "menu/pages.h"

#include "mapfile/map_text.h"
#include "menu/map_heading.h"
#include "menu/qr_code.h"
#include "player_data/kept_maps.h"
#include "player_data/link_request.h"
#include "system/translate.h"

// Of a link, only the start is of use to read.
enum { MOST_SHOWN_CHARACTERS = 200 };

typedef struct {
    // It has no picture if the map cannot be read.
    MapHeading heading;
    // This is the map's file. It is empty if the map is unfinished.
    Bytes file;
    // This is the page that the link leads to, or empty.
    Text address;
    // It has a terminator, or else is empty, and `fault` says why.
    Bytes link;
    Error fault;
    QrCode code;
} SendPage;

static const char *link_of(const SendPage *page) {
    return (const char *)page->link.data;
}

static Text address_for_links(const Context *context) {
    Text address = text_of("%s", context->preferences.last_page.text);
    if (IN_BROWSER) {
        shell_page_address(address.text, sizeof address.text);
    }
    return address;
}

static void make_link(SendPage *page, const Map *map) {
    MapLink part;
    if (map_link_write(map, &part, &page->fault)) {
        bytes_print(&page->link, "%s%s", page->address.text, part.text);
        bytes_put_fixed(&page->link, 0, 1);
        page->code = qr_code_of(link_of(page));
    }
}

static void read_map(SendPage *page, const Bytes *text) {
    Map map;
    Error cause;
    if (!map_parse("Untitled", text->data, text->size, &map, NULL, &cause)) {
        // The file's name and line come before the first blank.
        error_format(&page->fault, _("This map cannot be sent until it is finished:%s."),
                     strchr(cause.text, ' '));
        if (map_parse_unchecked("Untitled", text->data, text->size, &map, &cause)) {
            page->heading = map_heading_of(&map);
            map_free(&map);
        }
        return;
    }
    page->heading = map_heading_of(&map);
    if (link_request_check_map(&map, &page->fault)) {
        bytes_append(&page->file, text->data, text->size);
        make_link(page, &map);
    }
    map_free(&map);
}

void open_send_page(Menu *menu, const Bytes *text) {
    SendPage page = {.address = address_for_links(menu->context)};
    read_map(&page, text);
    menu_open_with(menu, &SEND_PAGE, &page, sizeof page);
}

static void close_send(void *state) {
    SendPage *page = state;
    map_heading_free(&page->heading);
    bytes_free(&page->file);
    bytes_free(&page->link);
    qr_code_free(&page->code);
}

static void download(Context *context, const SendPage *page) {
    Text name = text_of("%s.map", kept_maps_stem(page->heading.name).text);
    Error error;
    if (!file_replace(name.text, page->file.data, page->file.size, &error)) {
        toast_show(&context->toast, "%s", error.text);
    } else if (IN_BROWSER) {
        shell_offer_file(name.text, name.text);
        remove(name.text);
    }
}

static void copy_link(Context *context, const SendPage *page) {
    toast_show(&context->toast, "%s",
               shell_copy(link_of(page)) ? _("The link is copied. Paste it to a friend.")
                                         : _("The link could not be copied."));
}

static void run_link(Menu *menu, Box *space, const SendPage *page) {
    Form *form = &menu->form;
    Box row = form_main_row(form, space);
    bool copies = false;
    if (IN_BROWSER && shell_can_share()) {
        if (form_main_button(form, cut_column(&row, 2, GAP), _("Share"))) {
            shell_share(page->heading.name, link_of(page));
        }
        copies = form_button(form, row, _("Copy the link"));
    } else {
        copies = form_main_button(form, row, _("Copy the link"));
    }
    if (copies) {
        copy_link(menu->context, page);
    }
    Text shown = text_of("%.*s", MOST_SHOWN_CHARACTERS, link_of(page));
    if (page->link.size - 1 > MOST_SHOWN_CHARACTERS) {
        text_append(&shown, "…");
    }
    cut_paragraph(form->canvas, space, small_text(), shown.text);
    cut_paragraph(form->canvas, space, in_colour(small_text(), INK),
                  page->address.text[0]
                      ? _("The whole map is in the link, so it never expires.")
                      : _("A friend can paste this under “Make a map” in their game, or after the "
                          "address of any Snakefold page in a browser."));
}

static void run_code(Menu *menu, Box *space, const SendPage *page) {
    Canvas *canvas = menu->form.canvas;
    if (page->code.pixels) {
        // All of it has to be in sight at once.
        qr_code_draw(canvas, space, canvas->height - 100, &page->code);
    } else {
        cut_paragraph(canvas, space, small_text(),
                      _("This link is too long for a QR code, so copy it instead."));
    }
}

static void run_file(Menu *menu, Box *space, const SendPage *page) {
    Form *form = &menu->form;
    if (IN_BROWSER) {
        if (form_button(form, form_row(form, space), _("Download the file"))) {
            download(menu->context, page);
        }
    } else if (page->link.size == 0) {
        cut_paragraph(form->canvas, space, plain_text(),
                      text_of(_("Send its file instead. Your maps are in %s."),
                              path_for_user(USER_DATA, "maps").text)
                          .text);
    }
}

static void run_send(Menu *menu) {
    const SendPage *page = menu_state(menu);
    Canvas *canvas = menu->form.canvas;
    bool has_code = page->code.pixels != NULL;
    Columns columns =
        columns_begin(menu_card(menu, has_code ? 760 : NARROW_CARD, FITTED_CARD), 2, 260, WIDE_GAP);
    Box *first = column_at(&columns, 0);
    if (page->heading.picture.pixels) {
        map_heading_draw(canvas, first, &page->heading);
    }
    if (page->link.size > 0) {
        run_link(menu, first, page);
        run_code(menu, column_at(&columns, 1), page);
    }
    cut_paragraph(canvas, first, plain_text(), page->fault.text);
    if (page->file.size > 0) {
        run_file(menu, first, page);
    }
    columns_end(&columns);
    menu_back_button(menu);
}

const Page SEND_PAGE = {
    .title = N_("Send"), .run = run_send, .state_size = sizeof(SendPage), .close = close_send};
