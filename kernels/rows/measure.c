#include "kernels/rows/measure.h"

#include "base/clock.h"
#include "kernels/rows/port.h"
#include "kernels/sensors/sensors.h"
#include "kernels/timing/library.h"

#include <malloc.h>
#include <math.h>

static const double full_budget_s = 0.12, quick_budget_s = 0.005;

bool rig_open(Arena *arena, Rig *rig, bool measures_host, bool is_quick, Diag *diag) {
    /* Freed buffers stay mapped for the next row: in a virtual machine, page faults cost more than most rows.
     */
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
    if (!gpu_open(&rig->gpu, diag))
        return false;
    tracer_open(&rig->tracer, &rig->gpu);
    rig->threads = threads_open();
    rig->host_meter = measures_host ? sensors_open_host(arena) : (Meter){0};
    rig->board_meter = sensors_open_board(arena, &rig->gpu.identity).meter;
    rig->budget_s = is_quick ? quick_budget_s : full_budget_s;
    return gpu_ok(&rig->gpu, diag);
}

typedef struct {
    const SuiteKernel *kernel;
    SuiteRun run;
} CpuCall;

static void run_cpu(void *context, long repeats) {
    CpuCall *call = context;
    for (long i = 0; i < repeats; i++)
        suite_run(call->kernel, &call->run, SUITE_CPU);
}

static void run_gpu(void *context, long repeats) {
    for (long i = 0; i < repeats; i++)
        port_execute(context);
}

/* One call from fresh inputs. It is also the warm-up. */
static CpuCall call_once(const SuiteKernel *kernel, const int *size, Buffers *buffers) {
    CpuCall call = {kernel, {.size = size}};
    for (size_t i = 0; i < buffers->count; i++)
        call.run.data[i] = buffers->items[i].work;
    buffers_restore(buffers);
    run_cpu(&call, 1);
    return call;
}

static Summary time_cpu(const Rig *rig, CpuCall *call, double *watts) {
    const double start_j = meter_read_j(rig->host_meter), start_s = clock_now_s();
    const Summary seconds = samples_time((Load){run_cpu, call}, rig->budget_s);
    const double joules = meter_read_j(rig->host_meter) - start_j;
    *watts = joules > 0 ? joules / (clock_now_s() - start_s) : NAN;
    return seconds;
}

static bool measure_one_thread(const Rig *rig, const int *size, Buffers *buffers, RowResult *result) {
    CpuCall call = call_once(buffers->kernel, size, buffers);
    buffers_keep_as_expected(buffers);
    result->cpu = time_cpu(rig, &call, &result->cpu_w);
    return buffers_are_steady(buffers, "C", &result->note);
}

static bool measure_threads(const Rig *rig, const SuiteKernel *kernel, const int *size, Buffers *buffers,
                            RowResult *result) {
    threads_begin(&rig->threads);
    CpuCall call = call_once(kernel, size, buffers);
    const bool matches = buffers_match(buffers, "OpenMP", &result->max_error, &result->note);
    if (matches)
        result->cpu_threads = time_cpu(rig, &call, &result->cpu_threads_w);
    threads_end(&rig->threads);
    return matches && buffers_are_steady(buffers, "OpenMP", &result->note);
}

static void time_transfers(const Rig *rig, Port *port, RowResult *result) {
    Samples up = {0}, down = {0}, both = {0};
    const double start_s = clock_now_s();
    for (double now_s = start_s; !samples_suffice(&both, now_s - start_s, rig->budget_s / 4);) {
        const double before_s = now_s;
        port_upload(port);
        const double between_s = clock_now_s();
        port_download(port);
        now_s = clock_now_s();
        samples_add(&up, between_s - before_s);
        samples_add(&down, now_s - between_s);
        samples_add(&both, now_s - before_s);
    }
    result->gpu_upload_s = samples_summarise(&up).median;
    result->gpu_download_s = samples_summarise(&down).median;
    result->gpu_transfer = samples_summarise(&both);
}

static void run_whole_port(Port *port) {
    port_upload(port);
    port_execute(port);
    port_download(port);
}

static bool measure_port(Rig *rig, Port *port, RowResult *result) {
    buffers_restore(port->buffers);
    run_whole_port(port);
    if (!buffers_match(port->buffers, "CUDA", &result->max_error, &result->note))
        return false;
    time_transfers(rig, port, result);

    /* The timing lets the board's power settle, and the counter isn't read until it is over: a read takes
       milliseconds in the driver. The power window then holds nothing but executions like the timed ones. */
    const double start_s = clock_now_s();
    const Load load = {run_gpu, port};
    result->gpu_kernel = samples_time(load, rig->budget_s);
    const double settle_s = fmax(NVML_SETTLE_S - (clock_now_s() - start_s), 0);
    result->gpu_power = meter_steady_power(rig->board_meter, load, settle_s, NVML_WINDOW_S);

    /* Events slow short kernels down, so they get an execution of their own. */
    rig->tracer.trace = &result->trace;
    port_execute(port);
    port_download(port);
    port_upload(port);
    tracer_finish(&rig->tracer);
    return buffers_are_steady(port->buffers, "CUDA", &result->note);
}

static bool measure_gpu(Rig *rig, const Program *program, const int *size, Buffers *buffers,
                        RowResult *result) {
    Port port;
    rig->tracer.trace = &result->trace;
    port_open(&port, &rig->tracer, program->gpu_module, buffers, size);
    tracer_finish(&rig->tracer);
    const bool matches = measure_port(rig, &port, result);
    port_close(&port);
    return matches;
}

static const SuiteKernel *kernel_of(void *library, Diag *diag) {
    return library ? library_symbol(library, "suite_kernel", diag) : NULL;
}

void rig_measure(Rig *rig, const RowPlan *plan, RowResult *result) {
    *result = (RowResult){.check = ROW_ERROR};
    Diag *note = &result->note;
    const Program *program = plan->program;
    const SuiteKernel *plain = kernel_of(library_open(program->plain_library, note), note);
    const SuiteKernel *threaded =
        kernel_of(threads_load(&rig->threads, program->threads_library, note), note);
    if (!plain || !threaded)
        return;
    const int *size = plain->sizes[plan->size_index];
    Buffers buffers;
    if (buffers_open(&buffers, plain, size, note)) {
        const bool matches = measure_one_thread(rig, size, &buffers, result) &&
                             measure_threads(rig, threaded, size, &buffers, result) &&
                             measure_gpu(rig, program, size, &buffers, result);
        if (gpu_ok(&rig->gpu, note))
            result->check = matches ? ROW_OK : ROW_MISMATCH;
    }
    buffers_close(&buffers);
}
