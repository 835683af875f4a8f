#include "platform/shell.h"

#include "base/numbers.h"
#include "render/shader.h"
#include "system/files.h"
#include "system/translate.h"

#include <SDL_image.h>
#include <errno.h>
#include <glib.h>
#include <malloc.h>
#include <string.h>
#include <unistd.h>

bool shell_prepare_graphics(bool *is_drawn_in_software, Error *error) {
    glewExperimental = GL_TRUE;
    GLenum fault = glewInit();
    // On Wayland GLEW loads all of OpenGL, and only then misses GLX.
    if (fault != GLEW_OK && fault != GLEW_ERROR_NO_GLX_DISPLAY) {
        return FAIL(error, "cannot load OpenGL: %s", glewGetErrorString(fault));
    }
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    *is_drawn_in_software = strstr(renderer, "llvmpipe") || strstr(renderer, "softpipe");
    if (*is_drawn_in_software) {
        // A software renderer frees megabytes after each picture, which the kernel would have to
        // hand back zeroed for the next.
        mallopt(M_TRIM_THRESHOLD, 64 << 20);
        mallopt(M_MMAP_THRESHOLD, 8 << 20);
    }
    return true;
}

void shell_set_fullscreen(SDL_Window *window, bool full) {
    SDL_SetWindowFullscreen(window, full ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

int shell_refresh_rate(SDL_Window *window) {
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window), &mode);
    return max_int(mode.refresh_rate, 60);
}

bool shell_copy(const char *text) {
    return SDL_SetClipboardText(text) == 0;
}

bool shell_files_are_stored(void) {
    return true;
}

void shell_explain_failure(const Error *error) {
    if (!isatty(STDERR_FILENO) && getenv("XDG_CURRENT_DESKTOP")) {
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "Snakefold cannot start", error->text, NULL);
    }
}

// Returns NULL on failure.
static SDL_Surface *read_window(SDL_Window *window) {
    int width = 0;
    int height = 0;
    SDL_GL_GetDrawableSize(window, &width, &height);
    SDL_Surface *image = SDL_CreateRGBSurfaceWithFormat(0, max_int(width, 1), max_int(height, 1),
                                                        32, SDL_PIXELFORMAT_RGBA32);
    if (!image) {
        return NULL;
    }
    for (int row = 0; row < image->h; row++) {
        glReadPixels(0, image->h - 1 - row, image->w, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     (uint8_t *)image->pixels + (size_t)row * image->pitch);
    }
    // The window's alpha means nothing.
    SDL_Surface *opaque = SDL_ConvertSurfaceFormat(image, SDL_PIXELFORMAT_RGB24, 0);
    SDL_FreeSurface(image);
    return opaque;
}

bool shell_save_png(SDL_Window *window, const char *path, Error *error) {
    if (!file_set_aside(path, error)) {
        return false;
    }
    SDL_Surface *image = read_window(window);
    bool saved = image && IMG_SavePNG(image, path) == 0;
    SDL_FreeSurface(image);
    if (!saved) {
        return FAIL(error, _("cannot save %s: %s"), path, SDL_GetError());
    }
    return true;
}

// Creating the file claims its name, even against another window that saves at the same moment.
static bool create_new_file(Path wanted, Path *path, Error *error) {
    *path = wanted;
    for (int number = 2;; number++) {
        FILE *file = fopen(path->text, "wx");
        if (file) {
            fclose(file);
            return true;
        }
        if (errno != EEXIST) {
            return FAIL(error, _("cannot create %s: %s"), path->text, strerror(errno));
        }
        *path = path_numbered(wanted.text, number);
    }
}

bool shell_keep_image(Image image, const char *name, Path *path, Error *error) {
    const char *pictures = g_get_user_special_dir(G_USER_DIRECTORY_PICTURES);
    Path folder =
        pictures ? path_of("%s/Snakefold", pictures) : path_for_user(USER_DATA, "pictures");
    if (!directory_create(folder.text, error) ||
        !create_new_file(path_of("%s/%s", folder.text, name), path, error)) {
        return false;
    }
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom(
        image.pixels, image.width, image.height, 32, 4 * image.width, SDL_PIXELFORMAT_RGBA32);
    bool saved = surface && IMG_SavePNG(surface, path->text) == 0;
    SDL_FreeSurface(surface);
    if (!saved) {
        remove(path->text);
        return FAIL(error, _("cannot save %s: %s"), path->text, SDL_GetError());
    }
    return true;
}
