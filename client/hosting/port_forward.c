#include "hosting/port_forward.h"

#include "protocol/limits.h"
#include "system/files.h"

#include <miniupnpc/miniupnpc.h>
#include <miniupnpc/upnpcommands.h>
#include <miniupnpc/upnperrors.h>
#include <stdio.h>

// With a lease, the port closes by itself after a crash.
#define LEASE_SECONDS "3600"
#define RENEWAL_INTERVAL (1200 * SECOND)
enum { SEARCH_MS = 2000, SEARCH_HOPS = 2, ONLY_PERMANENT_LEASES = 725 };

static const char *const PROTOCOLS[] = {"UDP", "TCP"};

typedef struct {
    PortForward *forward;
    bool has_page;
    char outside[64];
} RouterJob;

typedef struct {
    struct UPNPUrls urls;
    struct IGDdatas description;
    char own_address[64];
} Router;

static bool find_router(Router *router, Error *error) {
    struct UPNPDev *devices =
        upnpDiscover(SEARCH_MS, NULL, NULL, UPNP_LOCAL_PORT_ANY, 0, SEARCH_HOPS, NULL);
    int found = UPNP_GetValidIGD(devices, &router->urls, &router->description, router->own_address,
                                 sizeof router->own_address
#if MINIUPNPC_API_VERSION >= 18
                                 ,
                                 NULL, 0
#endif
    );
    freeUPNPDevlist(devices);
    if (found == 2) {
        return FAIL(error, "Your router has no address of its own on the internet.");
    }
    return found == 1 || FAIL(error, "No router answered. It may have UPnP turned off.");
}

static int add_mapping(const Router *router, const char *protocol, const char *lease) {
    Path port = path_of("%d", DEFAULT_PORT);
    return UPNP_AddPortMapping(router->urls.controlURL, router->description.first.servicetype,
                               port.text, port.text, router->own_address, "Snakefold", protocol,
                               NULL, lease);
}

static bool run_open(void *data, Error *error) {
    RouterJob *job = data;
    Router router = {0};
    bool good = find_router(&router, error);
    if (good) {
        int fault = 0;
        for (int i = 0; !fault && i <= job->has_page; i++) {
            fault = add_mapping(&router, PROTOCOLS[i], LEASE_SECONDS);
            fault =
                fault == ONLY_PERMANENT_LEASES ? add_mapping(&router, PROTOCOLS[i], "0") : fault;
            if (!fault) {
                snprintf(job->forward->router, sizeof job->forward->router, "%s",
                         router.urls.rootdescURL);
                job->forward->mappings = i + 1;
            }
        }
        const char *cause = strupnperror(fault);
        good =
            !fault || FAIL(error, "The router refused (%s).", cause ? cause : "it gave no reason");
    }
    if (good) {
        UPNP_GetExternalIPAddress(router.urls.controlURL, router.description.first.servicetype,
                                  job->outside);
    }
    FreeUPNPUrls(&router.urls);
    return good;
}

static void finish_open(void *data, const Error *failure) {
    const RouterJob *job = data;
    PortForward *forward = job->forward;
    if (forward->state != PORT_CLOSED) {
        forward->state = failure ? PORT_REFUSED : PORT_OPEN;
        forward->answer = text_of("%s", failure ? failure->text : job->outside);
    }
}

static bool run_close(void *data, Error *error) {
    (void)error;
    char *url = ((RouterJob *)data)->forward->router;
    Router router = {0};
    if (url[0] && UPNP_GetIGDFromUrl(url, &router.urls, &router.description, router.own_address,
                                     sizeof router.own_address)) {
        for (int i = 0; i < COUNT_OF(PROTOCOLS) && i < ((RouterJob *)data)->forward->mappings;
             i++) {
            UPNP_DeletePortMapping(router.urls.controlURL, router.description.first.servicetype,
                                   path_of("%d", DEFAULT_PORT).text, PROTOCOLS[i], NULL);
        }
    }
    FreeUPNPUrls(&router.urls);
    url[0] = '\0';
    return true;
}

void port_forward_open(PortForward *forward) {
    forward->state = forward->state == PORT_OPEN ? PORT_OPEN : PORT_ASKING;
    forward->renew_at = clock_now() + RENEWAL_INTERVAL;
    storage_add(&forward->jobs, run_open, finish_open, &(RouterJob){forward, forward->has_page},
                sizeof(RouterJob));
}

static void finish_close(void *data, const Error *failure) {
    (void)data;
    (void)failure;
}

void port_forward_close(PortForward *forward) {
    if (forward->state != PORT_CLOSED) {
        forward->state = PORT_CLOSED;
        storage_add(&forward->jobs, run_close, finish_close, &(RouterJob){forward},
                    sizeof(RouterJob));
    }
}

bool port_forward_poll(PortForward *forward, Nanos now) {
    PortState before = forward->state;
    storage_poll(&forward->jobs);
    if (forward->state == PORT_OPEN && now > forward->renew_at) {
        port_forward_open(forward);
    }
    return forward->state != before;
}

void port_forward_finish(PortForward *forward) {
    port_forward_close(forward);
    storage_flush(&forward->jobs);
}
