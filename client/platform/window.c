#include "platform/window.h"

#include "base/numbers.h"

#include <SDL_image.h>
#include <malloc.h>
#include <string.h>
#include <unistd.h>

static bool start_video(Error *error) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return FAIL(error, "cannot use the display: %s", SDL_GetError());
    }
    // With no display SDL falls back on a window that nobody can see.
    if (strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0 && !SDL_getenv("SDL_VIDEODRIVER")) {
        return FAIL(error, "there is no display; snakefold-bot can play without one");
    }
    // A host is asked first. A signal still quits at once.
    SDL_SetHint(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0");
    // A click that brings the window to the front counts too.
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    // Or an input method's composition comes in pieces of 32 bytes.
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
    // SDL would turn off the desktop's compositing for as long as the window is open.
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    return true;
}

static bool create_context(Window *window, int width, int height, Error *error) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    // The world is drawn elsewhere. See picture.glsl.
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    window->window =
        SDL_CreateWindow("Snakefold", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                         SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    window->context = window->window ? SDL_GL_CreateContext(window->window) : NULL;
    if (!window->context) {
        return FAIL(error,
                    "this game needs OpenGL 3.3, and the graphics driver does not offer it (%s)",
                    SDL_GetError());
    }
    glewExperimental = GL_TRUE;
    GLenum fault = glewInit();
    // On Wayland GLEW loads all of OpenGL, and only then misses GLX.
    return fault == GLEW_OK || fault == GLEW_ERROR_NO_GLX_DISPLAY ||
           FAIL(error, "cannot load OpenGL: %s", glewGetErrorString(fault));
}

bool window_open(Window *window, int width, int height, Error *error) {
    *window = (Window){0};
    if (!start_video(error) || !create_context(window, width, height, error)) {
        window_close(window);
        return false;
    }
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    window->is_drawn_in_software = strstr(renderer, "llvmpipe") || strstr(renderer, "softpipe");
    if (window->is_drawn_in_software) {
        // It frees megabytes after each picture, which the kernel would have to hand back zeroed
        // for the next.
        mallopt(M_TRIM_THRESHOLD, 64 << 20);
        mallopt(M_MMAP_THRESHOLD, 8 << 20);
    }
    return true;
}

void window_close(Window *window) {
    if (window->context) {
        SDL_GL_DeleteContext(window->context);
    }
    if (window->window) {
        SDL_DestroyWindow(window->window);
    }
    SDL_Quit();
}

void window_explain_failure(const Error *error) {
    if (!isatty(STDERR_FILENO) && getenv("XDG_CURRENT_DESKTOP")) {
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "Snakefold cannot start", error->text, NULL);
    }
}

Target window_target(const Window *window) {
    int width = 0;
    int height = 0;
    SDL_GL_GetDrawableSize(window->window, &width, &height);
    return (Target){.width = max_int(width, 1), .height = max_int(height, 1)};
}

void window_set_fullscreen(const Window *window, bool full) {
    SDL_SetWindowFullscreen(window->window, full ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

int window_refresh_rate(const Window *window) {
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->window), &mode);
    return max_int(mode.refresh_rate, 60);
}

bool window_find_pointer(const Window *window, vec2s *offset) {
    int x = 0;
    int y = 0;
    int width = 1;
    int height = 1;
    SDL_GetMouseState(&x, &y);
    SDL_GetWindowSize(window->window, &width, &height);
    *offset = v2(((float)x - (float)width / 2) / (float)height, (float)y / (float)height - 0.5f);
    return SDL_GetMouseFocus() == window->window;
}

bool window_save_png(const Window *window, const char *path, Error *error) {
    Target screen = window_target(window);
    SDL_Surface *image =
        SDL_CreateRGBSurfaceWithFormat(0, screen.width, screen.height, 32, SDL_PIXELFORMAT_RGBA32);
    for (int row = 0; image && row < screen.height; row++) {
        glReadPixels(0, screen.height - 1 - row, screen.width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     (uint8_t *)image->pixels + (size_t)row * image->pitch);
    }
    // The window's alpha means nothing.
    SDL_Surface *opaque = image ? SDL_ConvertSurfaceFormat(image, SDL_PIXELFORMAT_RGB24, 0) : NULL;
    bool saved = opaque && IMG_SavePNG(opaque, path) == 0;
    SDL_FreeSurface(opaque);
    SDL_FreeSurface(image);
    return saved || FAIL(error, "cannot save %s: %s", path, SDL_GetError());
}
