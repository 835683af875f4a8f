# A worker does its jobs at once in a browser, and so it does here.
add_library(worker_without_threads OBJECT ${PROJECT_SOURCE_DIR}/common/system/worker.c)
target_link_libraries(worker_without_threads PRIVATE sf_system)
target_compile_definitions(worker_without_threads PRIVATE __EMSCRIPTEN__)
set_target_properties(worker_without_threads PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

# The linker prefers a program's own functions to those of a library. That is how this one gives the
# game another clock, network and keyboard.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(monkey ${sources})
target_link_libraries(monkey PRIVATE worker_without_threads sf_app_support)
set(SNAKEFOLD_MONKEY_OUTPUT ${CMAKE_BINARY_DIR}/monkey CACHE PATH "The one folder that the monkey can write to")
target_compile_definitions(monkey PRIVATE OUTPUT_DIRECTORY="${SNAKEFOLD_MONKEY_OUTPUT}")
set_target_properties(monkey PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/testbin)

add_test(NAME monkey COMMAND monkey --episodes 4 --actions 25)
set_tests_properties(monkey PROPERTIES TIMEOUT 240 SKIP_RETURN_CODE 77)
