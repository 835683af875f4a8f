// Khronos's reference compiler checks the shaders, since a driver accepts more than the language.
#include "render_support/offscreen_gl.h"
#include "system/files.h"
#include "system/text.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

// The text is read back from the driver, so it is exactly what the game gave it.
static Path save_stage(GLuint shader, const char *folder) {
    GLint kind = 0;
    GLint size = 0;
    glGetShaderiv(shader, GL_SHADER_TYPE, &kind);
    glGetShaderiv(shader, GL_SHADER_SOURCE_LENGTH, &size);
    char *text = alloc_zeroed((size_t)size, 1);
    glGetShaderSource(shader, size, NULL, text);
    Path path = path_of("%s/stage.%s", folder, kind == GL_VERTEX_SHADER ? "vert" : "frag");
    assert_true(file_append(path.text, text, strlen(text), &(Error){0}));
    free(text);
    return path;
}

static bool glslang_links(GLuint program) {
    Path folder = path_of("%s/snakefold-test-XXXXXX", P_tmpdir);
    assert_non_null(mkdtemp(folder.text));
    GLuint shaders[2];
    GLsizei count = 0;
    glGetAttachedShaders(program, COUNT_OF(shaders), &count, shaders);
    assert_int_equal(count, 2);
    Path first = save_stage(shaders[0], folder.text);
    Path second = save_stage(shaders[1], folder.text);
    char *words[] = {"glslangValidator", "--quiet", "-l", first.text, second.text, NULL};
    pid_t child = 0;
    int status = 0;
    assert_int_equal(posix_spawnp(&child, words[0], NULL, NULL, words, environ), 0);
    assert_int_equal(waitpid(child, &status, 0), child);
    unlink(first.text);
    unlink(second.text);
    rmdir(folder.text);
    return status == 0;
}

static void check_every_program(void (*open_gl)(OffscreenGl *)) {
    OffscreenGl gl;
    open_gl(&gl);
    int checked = 0;
    int refused = 0;
    for (Placing placing = 0; placing < PLACING_COUNT; placing++) {
        assert_true(gpu_prepare(&gl.gpu, placing));
        for (Program which = 0; which < PROGRAM_COUNT; which++) {
            GLuint program = gl.gpu.programs[which][placing];
            checked += program != 0;
            if (program && !glslang_links(program)) {
                print_message("That was Program %d with Placing %d.\n", which, placing);
                refused++;
            }
        }
    }
    print_message("%d variants\n", checked);
    assert_true(checked >= PROGRAM_COUNT);
    assert_int_equal(refused, 0);
    close_offscreen_gl(&gl);
}

TEST(every_variant_is_valid_glsl_330) {
    check_every_program(open_offscreen_gl);
}

TEST(every_variant_is_valid_glsl_es_300) {
    check_every_program(open_offscreen_gles);
}

static bool passes(const char *in_vertex, const char *in_fragment) {
    Text text =
        text_of("#ifdef VERTEX\n%s\n#else\n%s\n#endif\nvoid main() {}\n", in_vertex, in_fragment);
    GLuint program = shader_compile(
        &(ShaderRecipe){.name = "flawed", .placing = ON_CANVAS, .text = text.text}, &(Error){0});
    assert_int_not_equal(program, 0);
    bool good = glslang_links(program);
    glDeleteProgram(program);
    return good;
}

TEST(what_mesa_compiles_can_still_fail_to_validate_or_to_link) {
    OffscreenGl gl;
    open_offscreen_gles(&gl);
    assert_true(passes("out vec2 v_place;", "in vec2 v_place;"));
    assert_false(passes("out vec2 v_place;", "in vec3 v_place;"));
    // Mesa has this macro for an extension, and a strict compiler does not.
    assert_false(passes("", "const int HAS = GL_EXT_separate_shader_objects;"));
    close_offscreen_gl(&gl);
}

RUN_TESTS(cmocka_unit_test(every_variant_is_valid_glsl_330),
          cmocka_unit_test(every_variant_is_valid_glsl_es_300),
          cmocka_unit_test(what_mesa_compiles_can_still_fail_to_validate_or_to_link))
