// An empty home directory for each test, in place of the real one.
#pragma once

#include "support/fixtures.h"
#include "system/files.h"

int home_set_up(void **state);
int home_tear_down(void **state);

#define TEST_AT_HOME(name) cmocka_unit_test_setup_teardown(name, home_set_up, home_tear_down)

Path home_path(const char *relative);
void write_text(Path path, const char *text);
void assert_file_holds(Path path, const char *text);
