// The address that a host gives to friends, on a network of the test's own.
#include "hosting/own_address.h"
#include "support/fixtures.h"
#include "system/files.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NOT_ALLOWED = 77 };

// This runs the program that it is given on one cable, with no router.
static const char ON_A_CABLE[] =
    "unshare -rn true || exit 77; exec unshare -rn sh -c '"
    "ip link set lo up && ip link add one type veth peer name two &&"
    " ip addr add 10.9.9.1/24 dev one && ip link set one up && ip link set two up || exit 77;"
    " until ip link show one | grep -q \"state UP\"; do sleep 0.05; done;"
    " IS_ON_A_CABLE=1 exec \"$0\" >/dev/null' \"$0\"";

TEST(a_network_with_no_router_still_gives_the_host_an_address) {
    if (getenv("IS_ON_A_CABLE")) {
        assert_string_equal(own_address_find().text, "10.9.9.1");
        return;
    }
    Path program;
    assert_non_null(realpath("/proc/self/exe", program.text));
    pid_t child = fork();
    if (child == 0) {
        execlp("sh", "sh", "-c", ON_A_CABLE, program.text, NULL);
        _exit(EXIT_FAILURE);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    if (WEXITSTATUS(status) == NOT_ALLOWED) {
        skip();
    }
    assert_int_equal(status, 0);
}

RUN_TESTS(cmocka_unit_test(a_network_with_no_router_still_gives_the_host_an_address))
