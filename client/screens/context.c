#include "screens/context.h"

#include "player_data/identity.h"
#include "system/log.h"
#include "system/translate.h"
#include "ui/logo.h"

static const float WALL_ADVICE_SECONDS = 20;

const Language *context_language(const Context *context) {
    const Language *chosen = context->options.language;
    if (!chosen) {
        chosen = language_find(context->preferences.language);
    }
    if (!chosen) {
        chosen = context->options.system_language;
    }
    return chosen ? chosen : &LANGUAGES[0];
}

void context_apply_language(Context *context) {
    const Language *language = context_language(context);
    if (IN_BROWSER) {
        char code[LANGUAGE_CODE_CAPACITY];
        SDL_strlcpy(code, language->code, sizeof code);
        shell_ask_for_language(code, sizeof code, context->preferences.language);
        language = language_find(code);
    }
    // The words are in English, since those of the language could not be read.
    if (fonts_line(context->canvas.fonts, language, language->name, 16, false)->lacks_glyph) {
        toast_show(&context->toast,
                   "No font here has the language “%s”. On Debian, install %s, and start again.",
                   language->code,
                   language->is_right_to_left ? "fonts-dejavu-core" : "fonts-droid-fallback");
        language = &LANGUAGES[0];
    }
    context->canvas.language = language;
    language_use(language->code);
}

static void apply_preferences(Context *context) {
    const Preferences *preferences = &context->preferences;
    context_apply_language(context);
    shell_set_fullscreen(context->window.window, preferences->fullscreen);
    SDL_GL_SetSwapInterval(preferences->vsync && !context->options.uncapped);
    context->canvas.zoom = (float)preferences->interface_scale / 100;
    context->audio.volume = (float)preferences->volume / 100;
    context->audio.music_volume = (float)preferences->music_volume / 100;
}

bool context_load_player(Context *context, Error *error) {
    if (!preferences_load(&context->preferences, error)) {
        // Translators: The %s says what is wrong with a setting.
        toast_show(&context->toast, _("%s. The default is used for that."), error->text);
        log_line("snakefold: %s", context->toast.message.text);
    }
    if (!identity_load(&context->keys, error)) {
        return false;
    }
    if (!earned_load(&context->earned, error)) {
        toast_show(&context->toast, "%s", error->text);
    }
    context->is_newcomer = newcomer_is_marked();
    context->wall_advice_seconds = context->is_newcomer ? WALL_ADVICE_SECONDS : 0;
    return true;
}

static void set_icon(Window *window) {
    enum { SIDE = 64 };
    uint8_t *pixels = logo_paint(LOGO_MARK, SIDE, SIDE);
    window_set_icon(window, pixels, SIDE);
    free(pixels);
}

bool context_open(Context *context, Error *error) {
    if (!window_open(&context->window, context->options.width, context->options.height, error)) {
        return false;
    }
    if (!gpu_init(&context->gpu, error)) {
        window_close(&context->window);
        return false;
    }
    if (!canvas_init(&context->canvas, &context->gpu, error)) {
        gpu_free(&context->gpu);
        window_close(&context->window);
        return false;
    }
    // A page names its own icon.
    if (!IN_BROWSER) {
        set_icon(&context->window);
    }
    context->auto_quality =
        (AutoQuality){.level = context->window.is_drawn_in_software ? QUALITY_LOW : QUALITY_HIGH};
    context->saved_preferences = context->preferences;
    // A film does not keep to the clock, so its sound can only go to a file.
    if (!context->options.film) {
        audio_output_open(&context->audio);
    }
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    context->controls = (Controls){.bindings = &context->preferences.bindings};
    apply_preferences(context);
    return true;
}

void context_close(Context *context) {
    controls_close(&context->controls);
    audio_output_close(&context->audio);
    canvas_free(&context->canvas);
    gpu_free(&context->gpu);
    window_close(&context->window);
}

void context_note_rejected_shader(Context *context) {
    Error *cause = &context->gpu.rejection;
    if (!cause->text[0]) {
        return;
    }
    log_line("snakefold: %s", cause->text);
    *cause = (Error){0};
    toast_show(
        &context->toast,
        _("This graphics driver cannot draw every view, so the game uses those that it can."));
}

bool context_reset_graphics(Context *context, Error *error) {
    context->graphics_resets++;
    canvas_free(&context->canvas);
    bool good =
        gpu_init(&context->gpu, error) && canvas_init(&context->canvas, &context->gpu, error);
    apply_preferences(context);
    return good;
}

static void show_recording_failure(Context *context) {
    if (context->recording_failure.text[0]) {
        toast_show(&context->toast, "%s", context->recording_failure.text);
        context->recording_failure = (Error){0};
    }
}

void context_poll_storage(Context *context) {
    storage_poll(&context->storage);
    show_recording_failure(context);
}

void context_flush_storage(Context *context) {
    storage_flush(&context->storage);
    show_recording_failure(context);
}

void context_name(const Context *context, char name[NAME_CAPACITY]) {
    memcpy(name, context->options.name, NAME_CAPACITY);
    if (!name[0]) {
        identity_name(&context->keys, &context->preferences, name);
    }
}

Day context_today(const Context *context) {
    return day_in_local_zone(context->given_time ? context->given_time : time(NULL));
}

Connection *context_connect(Context *context, const PlayRequest *request, SessionOptions options) {
    PlayRequest named = *request;
    context_name(context, named.hello.name);
    named.hello.skin = context->preferences.skin;
    named.hello.colour = context->preferences.colour;
    return connection_begin(&named, &context->keys, &context->local_servers, options);
}

static bool write_has_played(void *data, Error *error) {
    (void)data;
    return newcomer_clear(error);
}

static void report_failure(void *data, const Error *failure) {
    if (failure) {
        Context *context = *(Context **)data;
        toast_show(&context->toast, "%s", failure->text);
    }
}

void context_note_has_played(Context *context) {
    if (context->is_newcomer) {
        context->is_newcomer = false;
        storage_add(&context->storage, write_has_played, report_failure, &context,
                    sizeof(Context *));
    }
}

typedef struct {
    // This comes first, where report_failure looks for it.
    Context *context;
    AchievementSet fresh;
} EarnedWrite;

static bool write_earned(void *data, Error *error) {
    return earned_add(((EarnedWrite *)data)->fresh, error);
}

void context_note_earned(Context *context, AchievementSet earned) {
    if (earned & ~context->earned) {
        storage_add(&context->storage, write_earned, report_failure,
                    &(EarnedWrite){.context = context, .fresh = earned & ~context->earned},
                    sizeof(EarnedWrite));
        context->earned |= earned;
    }
}

void context_note_record(Context *context, const json_t *record) {
    const json_t *numbers = json_object_get(record, "achievements");
    AchievementSet earned = 0;
    for (size_t i = 0; i < json_array_size(numbers); i++) {
        json_int_t number = json_integer_value(json_array_get(numbers, i));
        if (number >= 0 && number < ACHIEVEMENT_COUNT) {
            earned |= (AchievementSet)1 << number;
        }
    }
    context_note_earned(context, earned);
}

typedef struct {
    Context *context;
    Preferences before;
    Preferences after;
} PreferencesWrite;

static bool write_preferences(void *data, Error *error) {
    const PreferencesWrite *write = data;
    return preferences_save(&write->before, &write->after, error);
}

static void finish_preferences(void *data, const Error *failure) {
    Context *context = ((PreferencesWrite *)data)->context;
    if (failure) {
        toast_show(&context->toast, _("The settings were not saved: %s"), failure->text);
    } else {
        context->saved_preferences = ((PreferencesWrite *)data)->after;
    }
    context->saving_preferences = false;
    if (context->unsaved_preferences) {
        context_commit_preferences(context);
    }
}

void context_commit_preferences(Context *context) {
    apply_preferences(context);
    // Writes go one at a time, or a held key would queue more than a slow disk could do.
    context->unsaved_preferences = context->saving_preferences;
    if (!context->saving_preferences) {
        context->saving_preferences = true;
        storage_add(&context->storage, write_preferences, finish_preferences,
                    &(PreferencesWrite){.context = context,
                                        .before = context->saved_preferences,
                                        .after = context->preferences},
                    sizeof(PreferencesWrite));
    }
}

bool context_quality_is_automatic(const Context *context) {
    return context->options.quality == QUALITY_OF_SETTINGS && context->preferences.quality == 0;
}

QualityLevel context_quality(const Context *context) {
    if (context->options.quality != QUALITY_OF_SETTINGS) {
        return (QualityLevel)context->options.quality;
    }
    if (context->preferences.quality > 0) {
        return (QualityLevel)(context->preferences.quality - 1);
    }
    return context->auto_quality.level;
}

void context_trace(const Context *context, const char *what, const char *text) {
    if (context->options.verbose) {
        log_line("%s: %s", what, text);
    }
}
