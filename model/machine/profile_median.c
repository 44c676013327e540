#include "model/learn/folds.h"
#include "model/machine/profile.h"
#include "model/machine/profile_keys.h"

typedef struct {
    const Profile *const *profiles;
    size_t count;
    double *scratch;
} Probes;

/* Of the number at `offset`, or of the curve there at `curve_bytes` if that isn't 0. Absent values don't
 * count. */
static double median_at(const Probes *probes, size_t offset, double curve_bytes) {
    Samples samples = {probes->scratch, 0, probes->count};
    for (size_t i = 0; i < probes->count; i++) {
        const void *member = (const char *)probes->profiles[i] + offset;
        const double value = curve_bytes > 0 ? curve_at(member, curve_bytes) : *(const double *)member;
        if (value > 0)
            samples.items[samples.count++] = value;
    }
    return samples.count ? samples_quantile(&samples, 0.5) : 0;
}

Profile *profile_median(const Profile *const *profiles, size_t count, Arena *arena) {
    const Probes probes = {profiles, count, ARENA_ARRAY(arena, double, count)};
    Profile *median = arena_copy(arena, profiles[0], 1, sizeof *median);
    for (const ProfileKey *key = profile_keys; key < profile_keys + profile_key_count; key++) {
        void *member = (char *)median + key->offset;
        if (key->kind == KEY_CURVE) {
            Curve *curve = member;
            for (size_t i = 0; i < curve->count; i++)
                curve->values[i] = median_at(&probes, key->offset, curve->bytes[i]);
        } else {
            const size_t bytes = key->kind == KEY_OPERATIONS ? sizeof(OpMix) : sizeof(double);
            for (size_t at = key->offset; at < key->offset + bytes; at += sizeof(double))
                *(double *)((char *)median + at) = median_at(&probes, at, 0);
        }
    }
    for (size_t i = 0; i < count; i++)
        median->cpu.watts_assumed |= profiles[i]->cpu.watts_assumed;
    return median;
}
