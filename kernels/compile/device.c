#include "kernels/compile/device.h"

#include "base/clock.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/process.h"
#include "base/strbuf.h"

DeviceCompiler device_choose(const CompileSettings *settings, Tool nvcc, const char *nvcc_version,
                             const char *arch_flag, Diag *note) {
    DeviceCompiler compiler = {.backend = settings->backend == BACKEND_AUTO ? COMPILE_DEFAULT_BACKEND
                                                                            : (Backend)settings->backend,
                               .nvcc = nvcc,
                               .arch_flag = arch_flag};
    note->text[0] = '\0';
    if (compiler.backend != BACKEND_NVCC && !nvrtc_open(nvcc.program, nvcc_version, &compiler.nvrtc, note))
        compiler.backend = BACKEND_NVCC;
    compiler.batch_size = settings->batch_size > 0           ? (size_t)settings->batch_size
                          : compiler.backend == BACKEND_NVCC ? COMPILE_DEFAULT_NVCC_BATCH
                                                             : COMPILE_DEFAULT_NVRTC_BATCH;
    return compiler;
}

/* In the cache, a module lies under the hash of its bytes, and each of its units holds that hash. */
static uint64_t key_of(const DeviceCompiler *compiler, const DeviceUnit *unit) {
    if (unit->hash == 0 || compiler->nvcc.key == 0)
        return 0;
    const uint64_t tool = hash_text(compiler->nvcc.key, compiler->backend == BACKEND_NVCC ? "nvcc" : "nvrtc");
    return hash_word(hash_text(hash_text(tool, DEVICE_DIALECT_FLAG), compiler->arch_flag), unit->hash);
}

/* `modules` has the paths of those that are restored already. */
static bool restore(Workshop *workshop, const DeviceCompiler *compiler, DeviceUnit *unit, Map *modules) {
    const double start_s = clock_now_s();
    const uint64_t key = key_of(compiler, unit);
    uint64_t module_key = 0;
    Arena scratch = {0};
    Bytes entry;
    if (key != 0 && store_get(&workshop->store, key, &scratch, &entry) && entry.length == sizeof module_key) {
        memcpy(&module_key, entry.data, sizeof module_key);
        unit->module = map_get(modules, module_key);
        if (!unit->module && store_get(&workshop->store, module_key, &scratch, &entry)) {
            const char *path = workshop_new_file(workshop, ".cubin");
            if (workshop_write(path, entry, &(Diag){0})) {
                map_put(workshop->arena, modules, module_key, (void *)path);
                unit->module = path;
            }
        }
    }
    arena_free(&scratch);
    if (unit->module)
        stage_log_add(workshop->stages,
                      (StageTime){STAGE_COMPILE, unit->program, "device code",
                                  backend_names[compiler->backend], STAGE_CACHED, clock_now_s() - start_s});
    return unit->module != NULL;
}

typedef struct {
    const Workshop *workshop;
    const DeviceCompiler *compiler;
    Backend backend;
    const Batches *batches;
    const char **modules; /* by batch */
} Round;

static void keep(const Round *round, const DeviceUnits *batch, Bytes module) {
    const uint64_t module_key = hash_bulk(hash_text(HASH_SEED, "module"), module.data, module.length);
    if (key_of(round->compiler, batch->items[0]) == 0)
        return;
    store_put(&round->workshop->store, module_key, module);
    for (size_t i = 0; i < batch->count; i++) {
        const DeviceUnit *unit = batch->items[i];
        if (unit_is_unchanged(unit))
            store_put(&round->workshop->store, key_of(round->compiler, unit),
                      (Bytes){(const char *)&module_key, sizeof module_key});
    }
}

static bool run_nvcc(const DeviceCompiler *compiler, const char *source, const char *output, Arena *arena,
                     Bytes *module, Diag *diag) {
    const char *const argv[] = {compiler->nvcc.program,
                                "-cubin",
                                compiler->arch_flag,
                                source,
                                "-o",
                                output,
                                DEVICE_DIALECT_FLAG,
                                "-w",
                                NULL};
    return process_run(arena, &(Process){.argv = argv, .timeout_s = WORKSHOP_TIMEOUT_S}, diag) &&
           file_read(arena, output, WORKSHOP_MAX_FILE_BYTES, module, diag);
}

static StageOutcome compile_job(void *context, size_t index, Arena *scratch, Diag *diag) {
    const Round *round = context;
    const DeviceCompiler *compiler = round->compiler;
    const DeviceUnits *batch = &round->batches->items[index];
    const char *source = batch->items[0]->path, *output = round->modules[index];
    if (batch->count > 1) {
        const char *text = batch_text(scratch, batch);
        source = arena_printf(scratch, "%s.cu", output);
        if (!workshop_write(source, (Bytes){text, strlen(text)}, diag))
            return STAGE_FAILED;
    }
    Bytes module;
    const bool ok =
        round->backend == BACKEND_NVCC
            ? run_nvcc(compiler, source, output, scratch, &module, diag)
            : nvrtc_compile(&compiler->nvrtc, source, compiler->arch_flag, scratch, &module, diag) &&
                  workshop_write(output, module, diag);
    if (ok && round->workshop->store.folder)
        keep(round, batch, module);
    return ok ? STAGE_DONE : STAGE_FAILED;
}

static void record(Workshop *workshop, Backend backend, const DeviceUnits *batch, const JobResult *result) {
    StrBuf names = {0};
    for (size_t i = 0; i < batch->count; i++)
        strbuf_printf(&names, "%s%s", i > 0 ? " " : "", batch->items[i]->program);
    stage_log_add(workshop->stages, (StageTime){STAGE_COMPILE, strbuf_text(&names), "device code",
                                                backend_names[backend], result->outcome, result->seconds});
    strbuf_free(&names);
}

/* What is left to try after a round. */
typedef struct {
    DeviceUnits from_batches, alone;
} Failures;

static Failures run_round(Workshop *workshop, const DeviceCompiler *compiler, Backend backend,
                          const DeviceUnits *units, size_t batch_size, DeviceTally *tally) {
    Arena *arena = workshop->arena;
    const Batches batches = batch_group(arena, units, batch_size);
    Round round = {workshop, compiler, backend, &batches, ARENA_ARRAY(arena, const char *, batches.count)};
    for (size_t i = 0; i < batches.count; i++)
        round.modules[i] = workshop_new_file(workshop, ".cubin");
    const JobResult *results = workshop_run(
        workshop, &(Jobs){compile_job, &round, batches.count, "Compiling kernels", backend == BACKEND_NVRTC});
    Failures failures = {0};
    for (size_t i = 0; i < batches.count; i++) {
        const DeviceUnits *batch = &batches.items[i];
        record(workshop, backend, batch, &results[i]);
        tally->modules += !results[i].failure;
        for (size_t u = 0; u < batch->count; u++) {
            DeviceUnit *unit = batch->items[u];
            unit->failure = results[i].failure;
            unit->module = unit->failure ? NULL : round.modules[i];
            if (unit->failure)
                VEC_PUSH(arena, batch->count > 1 ? &failures.from_batches : &failures.alone, unit);
        }
    }
    return failures;
}

/* Returns the units that fail on their own. */
static DeviceUnits run_and_split(Workshop *workshop, const DeviceCompiler *compiler, Backend backend,
                                 const DeviceUnits *units, size_t batch_size, DeviceTally *tally) {
    Failures first = run_round(workshop, compiler, backend, units, batch_size, tally);
    const Failures second = run_round(workshop, compiler, backend, &first.from_batches, 1, tally);
    tally->retries += first.from_batches.count;
    for (size_t i = 0; i < second.alone.count; i++)
        VEC_PUSH(workshop->arena, &first.alone, second.alone.items[i]);
    return first.alone;
}

size_t device_batch_size(const DeviceCompiler *compiler, size_t workers, size_t unit_count) {
    const size_t share =
        compiler->backend == BACKEND_NVRTC ? unit_count : (unit_count + workers - 1) / workers;
    return share < compiler->batch_size ? share : compiler->batch_size;
}

DeviceTally device_compile(Workshop *workshop, const DeviceCompiler *compiler, const DeviceUnits *units) {
    Arena *arena = workshop->arena;
    DeviceTally tally = {0};
    DeviceUnits for_backend = {0}, for_nvcc = {0};
    Map modules = {0};
    for (size_t i = 0; i < units->count; i++) {
        DeviceUnit *unit = units->items[i];
        unit_survey(arena, unit);
        /* NVRTC has none of the system's headers. */
        if (!restore(workshop, compiler, unit, &modules))
            VEC_PUSH(arena, unit->hash != 0 || compiler->backend == BACKEND_NVCC ? &for_backend : &for_nvcc,
                     unit);
    }
    const DeviceUnits refused =
        run_and_split(workshop, compiler, compiler->backend, &for_backend,
                      device_batch_size(compiler, workshop->workers, for_backend.count), &tally);
    for (size_t i = 0; compiler->backend != BACKEND_NVCC && i < refused.count; i++)
        VEC_PUSH(arena, &for_nvcc, refused.items[i]);
    for (size_t i = 0; i < for_nvcc.count; i++)
        for_nvcc.items[i]->needed_nvcc = true;
    tally.retries += for_nvcc.count;
    run_round(workshop, compiler, BACKEND_NVCC, &for_nvcc, 1, &tally);
    return tally;
}
