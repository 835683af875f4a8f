// What to give a friend so that they can join.
#include "menu/pages.h"

#include "base/alloc.h"
#include "net/server_link.h"

#include <qrencode.h>

static const float QR_SIZE = 168;

enum { MARGIN_MODULES = 4 };

// The code fills most of the square, with the margin that readers need.
static void draw_qr_code(Canvas *canvas, vec2s corner, float size, const char *text) {
    QRcode *code = QRcode_encodeString8bit(text, 0, QR_ECLEVEL_L);
    if (!code) {
        return;
    }
    int count = code->width * code->width;
    uint8_t *pixels = alloc_zeroed((size_t)count, 4);
    for (int i = 0; i < count; i++) {
        pixels[4 * i + 3] = code->data[i] & 1 ? UINT8_MAX : 0;
    }
    GLuint texture = gpu_make_texture(canvas->gpu, UNIT_IMAGE, code->width, code->width, 4, pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    // Each module is a whole number of pixels.
    float scale = canvas->pixels_per_unit;
    float side = (float)code->width *
                 fmaxf(floorf(size * scale / (float)(code->width + 2 * MARGIN_MODULES)), 1) / scale;
    canvas_box(canvas, (Box){corner.x, corner.y, size, size}, 6, INK);
    canvas_image(canvas,
                 (Box){roundf((corner.x + (size - side) / 2) * scale) / scale,
                       roundf((corner.y + (size - side) / 2) * scale) / scale, side, side},
                 texture, INK);
    glDeleteTextures(1, &texture);
    free(pixels);
    QRcode_free(code);
}

static void show_with_copy(Menu *menu, Box *row, const char *heading, const char *text) {
    Canvas *canvas = menu->form.canvas;
    canvas_text(canvas, v2(row->x + 2, row->y + 8), (TextStyle){.size = 13, .colour = FAINT_INK},
                "%s", heading);
    bool is_short = strlen(text) <= 15;
    const char *scheme_end = strstr(text, "://");
    canvas_text(canvas, v2(row->x + 2, row->y + 37),
                (TextStyle){.size = is_short ? 20 : 13,
                            .colour = INK,
                            .bold = is_short,
                            .most_width = row->width - 80},
                "%s", scheme_end ? scheme_end + 3 : text);
    if (form_button(&menu->form, (Box){row->x + row->width - 76, row->y + 20, 76, 34}, "Copy")) {
        bool copied = shell_copy(text);
        toast_show(&menu->context->toast, copied ? "Copied %s" : "Could not copy %s", text);
    }
    row->y += 66;
}

// `address` is HOST or HOST:PORT, or a link. The result is empty if the server has no page.
static Text link_to(const Session *session, const char *address) {
    const RoomDescription *room = session->room;
    const char *code = session_arena_code(session);
    ServerLink link;
    if (!server_link_parse(room && room->page_url[0] ? room->page_url : address, DEFAULT_PORT,
                           &link, &(Error){0})) {
        return (Text){0};
    }
    if (!link.is_url) {
        if (!room || !room->page_port) {
            return (Text){0};
        }
        link.port = room->page_port;
        link.is_secure = room->page_is_secure;
    }
    return text_of("%s#%s", server_link_url(&link, "http").text, code[0] ? code : "play");
}

static void run_router(Menu *menu, Box *row) {
    const Session *session = menu->play->connection->session;
    Context *context = menu->context;
    PortForward *forward = &context->port_forward;
    bool wanted = forward->state == PORT_ASKING || forward->state == PORT_OPEN;
    if (form_toggle(&menu->form, next_row(row), "Open to the internet", &wanted)) {
        forward->has_page = session->room && session->room->page_port;
        if (wanted) {
            port_forward_open(forward);
        } else {
            port_forward_close(forward);
        }
    }
    Text note =
        text_of(forward->state == PORT_ASKING
                    ? "Asking your router…"
                    : "This asks your router to let friends in from elsewhere, until you leave.");
    if (forward->state == PORT_OPEN) {
        row->y += 6;
        Text link = link_to(session, forward->answer.text);
        show_with_copy(menu, row, "For friends elsewhere",
                       link.text[0] ? link.text : forward->answer.text);
        return;
    }
    if (forward->state == PORT_REFUSED) {
        note = text_of("%s In its settings, forward %s port %d to %s.", forward->answer.text,
                       forward->has_page ? "UDP and TCP" : "UDP", DEFAULT_PORT,
                       context->own_address.text[0] ? context->own_address.text : "this computer");
    }
    row->y +=
        10 + canvas_prose(menu->form.canvas, v2(row->x + 2, row->y + 10),
                          (TextStyle){.size = 13,
                                      .colour = forward->state == PORT_REFUSED ? ALARM : FAINT_INK,
                                      .most_width = row->width},
                          note.text);
}

void invite_run(Menu *menu, Box column) {
    const Connection *connection = menu->play->connection;
    const char *code = session_arena_code(connection->session);
    const char *own = menu->context->own_address.text;
    Box row = {column.x, column.y, column.width, 36};
    bool is_local = play_request_is_local(&connection->request);
    const char *address = is_local ? own : connection->request.server.text;
    Text link = link_to(connection->session, address);
    if (link.text[0]) {
        show_with_copy(menu, &row,
                       is_local ? "Link for friends on your network" : "Link for friends",
                       link.text);
        draw_qr_code(menu->form.canvas, v2(row.x + 2, row.y - 4), QR_SIZE, link.text);
        row.y += QR_SIZE + 8;
    } else {
        show_with_copy(menu, &row, is_local ? "Address for friends on your network" : "Server",
                       address[0] ? address : "No network");
    }
    if (code[0]) {
        show_with_copy(menu, &row, "Code for friends", code);
    }
    if (!IN_BROWSER && is_local) {
        run_router(menu, &row);
    }
}

static void run_invite(Menu *menu) {
    invite_run(menu, menu_side_panel(menu, 560));
    menu_back_button(menu);
}

const Page INVITE_PAGE = {.title = "Invite friends", .run = run_invite};
