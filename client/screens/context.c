#include "screens/context.h"

#include "player_data/identity.h"
#include "system/log.h"

static void apply_preferences(App *app) {
    const Preferences *preferences = &app->preferences;
    window_set_fullscreen(&app->window, preferences->fullscreen);
    SDL_GL_SetSwapInterval(preferences->vsync && !app->options.uncapped);
    app->canvas.zoom = (float)preferences->interface_scale / 100;
    app->speaker.volume = (float)preferences->volume / 100;
}

bool app_open(App *app, Error *error) {
    if (!window_open(&app->window, app->options.width, app->options.height, error)) {
        return false;
    }
    bool has_gpu = gpu_init(&app->gpu, error);
    if (!has_gpu || !canvas_init(&app->canvas, &app->gpu, error)) {
        if (has_gpu) {
            gpu_free(&app->gpu);
        }
        window_close(&app->window);
        return false;
    }
    speaker_open(&app->speaker);
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    app->controls = (Controls){&app->preferences.bindings};
    apply_preferences(app);
    return true;
}

void app_close(App *app) {
    controls_close(&app->controls);
    speaker_close(&app->speaker);
    canvas_free(&app->canvas);
    gpu_free(&app->gpu);
    window_close(&app->window);
}

Connection *app_connect(App *app, const PlayRequest *request, SessionOptions options) {
    PlayRequest named = *request;
    memcpy(named.hello.name, app->options.name, sizeof named.hello.name);
    if (!named.hello.name[0]) {
        identity_name(&app->keys, &app->preferences, named.hello.name);
    }
    named.hello.skin = app->preferences.skin;
    return connection_begin(&named, &app->keys, &app->local_server, options);
}

void app_commit_preferences(App *app) {
    apply_preferences(app);
    Error error;
    if (!preferences_save(&app->preferences, &error)) {
        error_format(&app->remark, "The settings were not saved: %s", error.text);
    }
}

QualityLevel app_quality(const App *app) {
    if (app->options.quality != QUALITY_OF_SETTINGS) {
        return (QualityLevel)app->options.quality;
    }
    if (app->preferences.quality > 0) {
        return (QualityLevel)(app->preferences.quality - 1);
    }
    return app->window.is_drawn_in_software ? QUALITY_LOW : QUALITY_HIGH;
}

void app_trace(const App *app, const char *what, const char *text) {
    if (app->options.verbose) {
        log_line("%s: %s", what, text);
    }
}
