cmake_minimum_required(VERSION 3.22)
project(snakefold VERSION 0.1.0 LANGUAGES C)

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
include(cmake/Layers.cmake)

add_subdirectory(common)
add_subdirectory(maps)
add_subdirectory(server)
add_subdirectory(client)
if(SNAKEFOLD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(SNAKEFOLD_FUZZ)
    add_subdirectory(tests/fuzz)
endif()
