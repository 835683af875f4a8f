#include "play/split_screen.h"

#include "base/alloc.h"
#include "player_data/identity.h"
#include "system/name.h"
#include "system/translate.h"
#include "ui/hud.h"

// Without this, a quarter of the window would have text half the size.
static const float PANE_ZOOM = 1.6f;
enum { BORDER_PIXELS = 2 };

typedef struct {
    Screen screen;
    Context *context;
    LocalPlayers local_players;
    // The guests' are NULL until the first player has an arena for them to join.
    PlayScreen *panes[MOST_LOCAL_PLAYERS];
    bool has_own_name[MOST_LOCAL_PLAYERS];
    Target picture;
    int graphics_resets;
} SplitScreen;

// While a pane runs, the context has only that player's controls.
typedef struct {
    Controls all;
    Bindings bindings;
} PaneControls;

static Screen *enter_pane(SplitScreen *split, int player, PaneControls *controls) {
    controls->all = split->context->controls;
    split->context->controls = local_players_controls_of(&split->local_players, player,
                                                         &controls->all, &controls->bindings);
    return &split->panes[player]->screen;
}

static void leave_pane(SplitScreen *split, const PaneControls *controls) {
    split->context->controls = controls->all;
}

static bool handle_event(Screen *self, const SDL_Event *event, Nanos now) {
    SplitScreen *split = (SplitScreen *)self;
    bool used = false;
    bool typing = self->play->chat.typing;
    for (int player = 0; player < split->local_players.count; player++) {
        if (!split->panes[player]) {
            continue;
        }
        PaneControls controls;
        Screen *pane = enter_pane(split, player, &controls);
        if (pane->handle_event(pane, event, now)) {
            used = true;
        }
        leave_pane(split, &controls);
        // Letters that are being typed steer nobody.
        if (used && typing) {
            break;
        }
    }
    return used;
}

// A guest is named after the first player, unless the server will not have that.
static void seat_guest(SplitScreen *split, int player) {
    Connection *first = split->panes[0]->connection;
    const Hello *there = &first->session->options.hello;
    PlayRequest request = first->request;
    request.guest = player;
    request.record = (Path){0};
    request.hello = (Hello){.mode = there->mode, .guest = true, .arena = there->arena};
    memcpy(request.hello.code, there->code, CODE_CAPACITY);
    memcpy(request.hello.room, there->room, ROOM_NAME_CAPACITY);
    memcpy(request.hello.password, there->password, PASSWORD_CAPACITY);
    KeyPair keys = key_pair_derive(&first->keys, player);
    identity_name(&keys, &(Preferences){0}, request.hello.name);
    // The first player's name may leave no room for a number.
    char numbered[NAME_CAPACITY];
    if (!split->has_own_name[player] && name_tidy(text_of("%s %d", there->name, player + 1).text,
                                                  numbered, sizeof numbered, &(Error){0})) {
        SDL_strlcpy(request.hello.name, numbered, NAME_CAPACITY);
    }
    split->panes[player] = play_screen_create_guest(split->panes[0], &request);
}

static void keep_guest_seated(SplitScreen *split, int player) {
    PlayScreen *guest = split->panes[player];
    const Session *session = guest ? guest->connection->session : NULL;
    if (session && session->refusal == DISCONNECT_NAME && !split->has_own_name[player]) {
        split->has_own_name[player] = true;
        guest->screen.destroy(&guest->screen);
        guest = NULL;
    }
    if (!guest && split->panes[0]->screen.started) {
        seat_guest(split, player);
    }
}

static void update(Screen *self, Nanos now, float seconds) {
    SplitScreen *split = (SplitScreen *)self;
    for (int player = 0; player < split->local_players.count; player++) {
        if (player > 0) {
            keep_guest_seated(split, player);
        }
        if (player == 0 || split->panes[player]) {
            PaneControls controls;
            Screen *pane = enter_pane(split, player, &controls);
            pane->covered = self->covered;
            pane->update(pane, now, seconds);
            leave_pane(split, &controls);
        }
    }
    const Screen *first = &split->panes[0]->screen;
    self->started = first->started;
    self->still = first->still;
    self->wants_text = first->wants_text;
    self->failure = first->failure;
}

static void draw_pane(SplitScreen *split, int player, Nanos now, float seconds) {
    PaneControls controls;
    Screen *pane = enter_pane(split, player, &controls);
    pane->draw(pane, &split->picture, now, seconds);
    if (pane->failure.text[0] && !pane->covered) {
        hud_draw_notice(&split->context->canvas, _("Not connected"), pane->failure.text, "", -1);
    }
    leave_pane(split, &controls);
}

// Clicks come in the units of the whole window's canvas. The first pane has the same top left
// corner.
static void scale_picture_button(PlayScreen *first, float scale) {
    Box *button = &first->match_view.hud.picture_button;
    *button =
        (Box){button->x * scale, button->y * scale, button->width * scale, button->height * scale};
}

// Two panes are side by side, and three or four have a quarter each. The lobby is drawn over the
// first pane alone.
static void draw(Screen *self, const Target *target, Nanos now, float seconds) {
    SplitScreen *split = (SplitScreen *)self;
    Context *context = split->context;
    if (!self->started || context->is_warming_up || self->play->state == PLAY_LOBBY) {
        split->panes[0]->screen.draw(&split->panes[0]->screen, target, now, seconds);
        return;
    }
    int width = max_int((target->width - BORDER_PIXELS) / 2, 1);
    int height = split->local_players.count == 2 ? target->height
                                                 : max_int((target->height - BORDER_PIXELS) / 2, 1);
    if (split->graphics_resets != context->graphics_resets || split->picture.width != width ||
        split->picture.height != height) {
        target_free(&split->picture);
        split->graphics_resets = context->graphics_resets;
        split->picture = target_flat(&context->gpu, UNIT_IMAGE, width, height);
    }
    target_bind(target);
    glClearColor(CREASE.x, CREASE.y, CREASE.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    float zoom = context->canvas.zoom;
    float least_scale = context->canvas.least_scale;
    context->canvas.zoom *= PANE_ZOOM;
    context->canvas.least_scale = 0;
    for (int player = 0; player < split->local_players.count; player++) {
        if (!split->panes[player]) {
            break;
        }
        draw_pane(split, player, now, seconds);
        int x = split->local_players.count == 3 && player == 2
                    ? width / 2
                    : player % 2 * (target->width - width);
        target_place(&split->picture, target, x, player / 2 * (target->height - height));
    }
    float pane_pixels_per_unit = context->canvas.pixels_per_unit;
    context->canvas.zoom = zoom;
    context->canvas.least_scale = least_scale;
    target_bind(target);
    canvas_begin(&context->canvas, target->width, target->height);
    scale_picture_button(self->play, pane_pixels_per_unit / context->canvas.pixels_per_unit);
}

static void report(const Screen *self, json_t *result) {
    const SplitScreen *split = (const SplitScreen *)self;
    json_t *guests = json_array();
    self->play->screen.report(&self->play->screen, result);
    for (int player = 1; player < split->local_players.count; player++) {
        if (!split->panes[player]) {
            break;
        }
        json_t *guest = json_object();
        split->panes[player]->screen.report(&split->panes[player]->screen, guest);
        json_array_append_new(guests, guest);
    }
    json_object_set_new(result, "guests", guests);
}

static void destroy(Screen *self) {
    SplitScreen *split = (SplitScreen *)self;
    for (int player = split->local_players.count - 1; player >= 0; player--) {
        if (split->panes[player]) {
            split->panes[player]->screen.destroy(&split->panes[player]->screen);
        }
    }
    target_free(&split->picture);
    free(split);
}

Screen *split_screen_create(Context *context, const PlayRequest *request) {
    PlayRequest first = *request;
    first.hello.guests =
        request->hello.spectator ? 0 : local_players_guests(&context->local_players);
    // A local game needs its lobby to wait for the guests, and to keep them together.
    if (first.hello.guests && play_request_is_local(request)) {
        first.hello.wants_lobby = true;
    }
    PlayScreen *play = play_screen_create(context, &first);
    if (!first.hello.guests) {
        return &play->screen;
    }
    SplitScreen *split = alloc_zeroed(1, sizeof *split);
    *split = (SplitScreen){.screen = (Screen){.handle_event = handle_event,
                                              .update = update,
                                              .draw = draw,
                                              .report = report,
                                              .destroy = destroy,
                                              .play = play},
                           .context = context,
                           .local_players = context->local_players,
                           .panes = {play}};
    return &split->screen;
}
