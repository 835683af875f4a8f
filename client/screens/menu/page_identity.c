// Who the player is: their name and colour, the page that first asks for those, and moving their
// identity between machines.
#include "menu/pages.h"

#include "base/numbers.h"
#include "player_data/identity.h"
#include "system/name.h"
#include "system/translate.h"
#include "ui/portrait.h"

bool name_field(Menu *menu, Box *space, char typed[NAME_CAPACITY]) {
    Context *context = menu->context;
    char before[NAME_CAPACITY];
    char example[NAME_CAPACITY];
    char tidy[NAME_CAPACITY] = "";
    Error error;
    identity_name(&context->keys, &(Preferences){0}, example);
    memcpy(before, context->preferences.name, sizeof before);
    bool entered = text_field(menu, form_row(&menu->form, space),
                              (TextField){.label = C_("of a player", "Name"),
                                          .example = example,
                                          .text = typed,
                                          .capacity = NAME_CAPACITY});
    menu->is_typing_name = menu->form.has_text_focus && !entered;
    if (typed[0] && !name_tidy(typed, tidy, sizeof tidy, &error)) {
        cut_paragraph(&context->canvas, space, in_colour(small_text(), ALARM), error.text);
        return false;
    }
    if (strcmp(tidy, before) != 0) {
        memcpy(context->preferences.name, tidy, sizeof tidy);
        context->options.name[0] = '\0';
        context_commit_preferences(context);
    }
    return entered;
}

// These are in the order of COLOUR_NAMES.
static const char *const COLOUR_TITLES[] = {
    NC_("colour", "Any"),    NC_("colour", "Green"), NC_("colour", "Red"),   NC_("colour", "Sky"),
    NC_("colour", "Orange"), NC_("colour", "Pink"),  NC_("colour", "White"), NC_("colour", "Mint"),
    NC_("colour", "Violet"), NC_("colour", "Lime"),  NC_("colour", "Blue"),  NC_("colour", "Peach"),
    NC_("colour", "Crimson")};
_Static_assert(COUNT_OF(COLOUR_TITLES) == COLOUR_COUNT + 1, "each colour has a title");

void colour_choice(Menu *menu, Box *space) {
    Preferences *own = &menu->context->preferences;
    Box box = form_row(&menu->form, space);
    Box picture = cut_right(&box, 105, GAP);
    int step = form_stepper(&menu->form, box, _("Colour"), translated(COLOUR_TITLES[own->colour]));
    if (step) {
        own->colour = (own->colour + step + COLOUR_COUNT + 1) % (COLOUR_COUNT + 1);
        context_commit_preferences(menu->context);
    }
    // Whoever is first into an arena gets the first colour.
    Profile profile = {.colour = max_int(own->colour - 1, 0), .skin = own->skin};
    portrait_draw(menu->form.canvas, box_centred(picture, 105, 30),
                  colour_for_screen(snake_colour(profile.colour), 1), pattern_of(&profile));
}

static const char EXPORT_NAME[] = "snakefold-identity.key";

// An export or import works on copies, since it runs in the background.
typedef struct {
    Context *context;
    bool imports;
    Path path;
    Key old_key;
    KeyPair keys;
    Preferences preferences;
    AchievementSet earned;
} Transfer;

static bool write_transfer(void *data, Error *error) {
    Transfer *transfer = data;
    const char *path = transfer->path.text;
    if (!transfer->imports) {
        return identity_export(path, &transfer->keys, &transfer->preferences, error);
    }
    if (!identity_import(path, &transfer->keys, &transfer->preferences, error)) {
        return false;
    }
    return earned_load(&transfer->earned, error);
}

// The settings may have changed while the import ran, so they are merged once more.
static void take_import(Context *context, const Transfer *transfer) {
    Bytes settings = {0};
    preferences_print(&transfer->preferences, &settings);
    bytes_put_fixed(&settings, 0, 1);
    preferences_adopt(&context->preferences, (const char *)settings.data);
    bytes_free(&settings);
    memcpy(context->preferences.name, transfer->preferences.name, NAME_CAPACITY);
    context->keys = transfer->keys;
    context->identity_changes++;
    context->earned |= transfer->earned;
    context->is_newcomer = false;
    context->wall_advice_seconds = 0;
    context_commit_preferences(context);
}

static void finish_transfer(void *data, const Error *failure) {
    const Transfer *transfer = data;
    Context *context = transfer->context;
    Toast *toast = &context->toast;
    bool has_new_key = !key_equals(&transfer->old_key, &transfer->keys.public);
    // An import that failed at a late step has still replaced the key.
    if (transfer->imports && (!failure || has_new_key)) {
        take_import(context, transfer);
    }
    if (failure) {
        toast_show(toast, "%s", failure->text);
    } else if (!transfer->imports) {
        toast_show(toast, _("Your identity is in %s."), transfer->path.text);
    } else if (!has_new_key) {
        toast_show(toast, _("Imported."));
    } else if (IN_BROWSER) {
        // Nobody could fetch it from where it is kept.
        shell_offer_file(identity_replaced_path(&transfer->old_key).text,
                         "snakefold-previous-identity.key");
        toast_show(toast, _("Imported. The identity that you had is in your downloads."));
    } else {
        toast_show(toast, _("Imported. The identity that you had is kept in %s"),
                   path_for_user(USER_DATA, "").text);
    }
    if (IN_BROWSER) {
        remove(SHELL_CHOSEN_FILE);
        shell_note_progress();
    }
    context_trace(context, "identity", toast->message.text);
}

static void start_transfer(Context *context, const char *path, bool imports) {
    Transfer transfer = {.context = context,
                         .imports = imports,
                         .path = path_of("%s", path),
                         .old_key = context->keys.public,
                         .keys = context->keys,
                         .preferences = context->preferences};
    storage_add(&context->storage, write_transfer, finish_transfer, &transfer, sizeof transfer);
}

// It is done at once, since a browser may refuse a download that comes after the press.
void download_identity(Context *context) {
    Error error;
    if (!identity_export(EXPORT_NAME, &context->keys, &context->preferences, &error)) {
        toast_show(&context->toast, "%s", error.text);
    }
    if (IN_BROWSER && file_size(EXPORT_NAME) >= 0) {
        shell_offer_file(EXPORT_NAME, EXPORT_NAME);
        remove(EXPORT_NAME);
    }
}

// The game that is under way would go on under the old key, and claim the imported name for it.
static bool import_button(Menu *menu, Box box, Box *space) {
    if (!menu->play) {
        return form_button(&menu->form, box, _("Import"));
    }
    cut_paragraph(menu->form.canvas, space, small_text(),
                  _("To import an identity, leave this game and come here from the main menu."));
    return false;
}

static void run_browser_buttons(Menu *menu, Box *space) {
    Context *context = menu->context;
    Box row = form_row(&menu->form, space);
    if (form_button(&menu->form, cut_column(&row, 2, GAP), _("Export"))) {
        download_identity(context);
    }
    if (!shell_came_safely()) {
        cut_paragraph(
            &context->canvas, space, in_colour(plain_text(), ALARM),
            _("This page cannot import an identity. It came over plain HTTP, so someone on "
              "the way could take your key. Use the server's https:// address, or the "
              "desktop game."));
        return;
    }
    if (import_button(menu, row, space)) {
        shell_ask_for_file(IDENTITY_MOST_BYTES);
    }
    if (menu->form.event.type == SDL_USEREVENT && !menu->play) {
        start_transfer(context, SHELL_CHOSEN_FILE, true);
    }
}

static void run_desktop_buttons(Menu *menu, char *path, Box *space) {
    text_field(menu, form_row(&menu->form, space),
               (TextField){
                   .label = _("File"), .example = "", .text = path, .capacity = LINE_CAPACITY - 8});
    Box row = form_row(&menu->form, space);
    if (form_button(&menu->form, cut_column(&row, 2, GAP), _("Export"))) {
        start_transfer(menu->context, path, false);
    }
    if (import_button(menu, row, space)) {
        start_transfer(menu->context, path, true);
    }
}

static void open_identity(Menu *menu) {
    Path *typed = menu_state(menu);
    const char *home = getenv("HOME");
    *typed = path_of("%s/%s", home ? home : ".", EXPORT_NAME);
}

static void run_identity(Menu *menu) {
    char *path = ((Path *)menu_state(menu))->text;
    Context *context = menu->context;
    Canvas *canvas = &context->canvas;
    Box *space = menu_card(menu, MIDDLE_CARD, FITTED_CARD);
    canvas_wrapped(
        canvas, space, plain_text(), WIDE_GAP,
        _("Servers know you by a secret key, and keep your name, rating and progress under "
          "it. Export it to a file, with your settings, maps and local progress, to have a copy or "
          "to play on another computer. An import adds to what is there. Anyone who has the file "
          "can play as you, so keep it private."));
    canvas_wrapped(canvas, space, small_text(), 0,
                   _("Your public key, which is safe to show to an operator:"));
    canvas_wrapped(canvas, space, in_colour(small_text(), INK), WIDE_GAP,
                   key_text(&context->keys.public).text);
    if (IN_BROWSER) {
        run_browser_buttons(menu, space);
    } else {
        run_desktop_buttons(menu, path, space);
    }
    menu_back_button(menu);
}

const Page IDENTITY_PAGE = {.title = N_("Identity"),
                            .run = run_identity,
                            .state_size = sizeof(Path),
                            .open = open_identity};

// After the first game, the player picks a name, a colour and a speed, and goes on to a real match.

static void open_welcome(Menu *menu) {
    memcpy(menu_state(menu), menu->context->preferences.name, NAME_CAPACITY);
    context_note_has_played(menu->context);
}

static void run_welcome(Menu *menu) {
    Form *form = &menu->form;
    Box *space = menu_card(menu, NARROW_CARD, FITTED_CARD);
    bool entered = name_field(menu, space, menu_state(menu));
    colour_choice(menu, space);
    if (setting_row(form, form_row(form, space), &ROOM_SETTINGS[ROOM_SETTING_speed],
                    &menu->context->preferences.room)) {
        context_commit_preferences(menu->context);
    }
    cut_top(space, GAP, 0);
    if (form_main_button(form, form_main_row(form, space), _("Play a real match"))) {
        play_usual_game(menu);
    }
    if (form_quiet_button(form, form_row(form, space), _("Main menu"))) {
        menu->command = MENU_LEAVE_GAME;
    }
    if (entered) {
        menu->form.focus++;
    }
}

// Whoever goes on without typing has chosen the name that was offered, and is not asked again.
static void run_name(Menu *menu) {
    Context *context = menu->context;
    Form *form = &menu->form;
    Box *space = menu_card(menu, NARROW_CARD, FITTED_CARD);
    cut_paragraph(form->canvas, space, plain_text(),
                  _("You have been invited to a game. What should the others call you?"));
    bool entered = name_field(menu, space, menu_state(menu));
    // The field would put a refused name back, so none is asked for until the page has closed.
    menu->is_typing_name = true;
    bool joins = form_main_button(form, form_main_row(form, space), _("Join your friends"));
    colour_choice(menu, space);
    if (!entered && !joins && !form_take(form, PRESS_BACK)) {
        return;
    }
    if (!context->preferences.name[0]) {
        identity_name(&context->keys, &(Preferences){0}, context->preferences.name);
        context_commit_preferences(context);
    }
    menu->command = MENU_RESUME;
}

const Page NAME_PAGE = {.title = N_("Your name"), .run = run_name, .state_size = NAME_CAPACITY};
const Page WELCOME_PAGE = {.title = N_("Your snake"),
                           .run = run_welcome,
                           .state_size = NAME_CAPACITY,
                           .open = open_welcome};
