cmake_minimum_required(VERSION 3.22)
project(snakefold VERSION 0.3.0 LANGUAGES C)

option(SNAKEFOLD_STRICT "Treat warnings as errors" OFF)
option(SNAKEFOLD_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(SNAKEFOLD_TESTS "Build the tests and benchmarks" OFF)
option(SNAKEFOLD_FUZZ "Build the libFuzzer targets, with clang" OFF)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
# The rules go into a shared library too, which shows only its own few functions.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)

add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wformat=2
                    -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wundef -Wdouble-promotion
                    -Wno-missing-field-initializers)
if(SNAKEFOLD_STRICT)
    add_compile_options(-Werror)
endif()
if(SNAKEFOLD_SANITIZE)
    add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
                        -fno-omit-frame-pointer -UNDEBUG)
    add_link_options(-fsanitize=address,undefined)
endif()

if(SNAKEFOLD_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

# snakefold_layer(NAME DIRECTORY [LIBRARY...]) makes a static library, sf_NAME, of the sources in
# DIRECTORY other than main.c. Its headers are included as "NAME/header.h".
#
# Each layer publishes its headers through an include directory of its own. A file that includes
# from a layer which its target does not link therefore fails to compile.
function(snakefold_layer name directory)
    get_filename_component(directory ${directory} ABSOLUTE)
    file(GLOB sources CONFIGURE_DEPENDS ${directory}/*.c)
    list(FILTER sources EXCLUDE REGEX "/main\\.c$")
    set(include_root ${CMAKE_BINARY_DIR}/layers/${name})
    file(MAKE_DIRECTORY ${include_root})
    file(CREATE_LINK ${directory} ${include_root}/${name} SYMBOLIC)
    add_library(sf_${name} STATIC ${sources})
    target_include_directories(sf_${name} PUBLIC ${include_root})
    target_link_libraries(sf_${name} PUBLIC ${ARGN})
endfunction()

function(snakefold_program name main layer)
    add_executable(${name} ${main})
    target_link_libraries(${name} PRIVATE ${layer})
endfunction()

add_subdirectory(common)
add_subdirectory(maps)
add_subdirectory(server)
add_subdirectory(client)
if(NOT SNAKEFOLD_FUZZ)
    add_subdirectory(client/learning)
    add_subdirectory(deploy)
endif()
if(SNAKEFOLD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(SNAKEFOLD_FUZZ)
    add_subdirectory(tests/fuzz)
endif()
