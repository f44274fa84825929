/* What the test programs share. Both read the cache that library_test.go writes: a planet with a hill, a shaft and a lake,
 * a ring, a small planet with drainage, and a wooded one with drainage. */
#define _POSIX_C_SOURCE 200809L

#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "planetview.h"

static void check(bool holds, const char *what, int line, const char *message) {
    if (!holds) {
        fprintf(stderr, "line %d: %s %s\n", line, what, message);
        exit(1);
    }
}

#define CHECK(condition) check(condition, #condition, __LINE__, "")
#define OK(function, ...) do { \
        pv_error error = {""}; \
        check(function(__VA_ARGS__, &error) == PV_OK, #function, __LINE__, error.message); \
    } while (0)
#define FAILS(status, words, function, ...) do { \
        pv_error error = {""}; \
        check(function(__VA_ARGS__, &error) == status && strstr(error.message, words), #function, __LINE__, error.message); \
        CHECK(function(__VA_ARGS__, NULL) == status); \
    } while (0)

static const pv_place hill = {0, 0}, shaft = {0, 10}, lake = {0, 20};

static double distance(pv_vec a, pv_vec b) { return hypot(hypot(a.x - b.x, a.y - b.y), a.z - b.z); }

static pv_sample sample(pv_snapshot snapshot, pv_place at) {
    pv_sample s;
    OK(pv_sample_places, snapshot, &at, 1, PV_FINEST, &s);
    return s;
}

static pv_location locate(pv_snapshot snapshot, pv_place at, pv_vec *position) {
    pv_location location;
    OK(pv_position, snapshot, at, 500, position);
    OK(pv_locate, snapshot, *position, PV_FINEST, &location);
    return location;
}

static pv_chunk chunk_at(pv_snapshot snapshot, pv_place at) { return locate(snapshot, at, &(pv_vec){0, 0, 0}).chunk; }

static pv_ray down_at(pv_snapshot snapshot, pv_place at, double max_distance) {
    pv_ray ray = {.max_distance = max_distance};
    pv_vec up = locate(snapshot, at, &ray.origin).up;
    ray.direction = (pv_vec){-up.x, -up.y, -up.z};
    return ray;
}
