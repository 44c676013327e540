/* A forked process that measures and sends back fixed-size messages. The parent never runs a kernel or starts
   the CUDA driver, so it survives whatever they do. The process dies with its parent. */
#ifndef KERNELS_TIMING_ISOLATE_H
#define KERNELS_TIMING_ISOLATE_H

#include "base/diag.h"

#include <stddef.h>
#include <sys/types.h>

typedef struct {
    pid_t pid; /* 0 if it isn't running */
    int channel;
} Isolate;

typedef enum { ISOLATE_ANSWERED, ISOLATE_DIED, ISOLATE_TIMED_OUT } IsolateAnswer;

/* The job sees a copy of the parent's memory, and none of its files but the standard three. */
typedef void IsolateJob(const void *context);

bool isolate_start(Isolate *isolate, IsolateJob *job, const void *context, Diag *diag);
/* For the job. */
void isolate_send(const void *message, size_t bytes);
/* Without an answer the process is gone, and `diag` says what became of it. */
IsolateAnswer isolate_receive(Isolate *isolate, void *message, size_t bytes, double timeout_s, Diag *diag);
void isolate_stop(Isolate *isolate);

/* Runs a job that sends one message. */
bool isolate_ask(IsolateJob *job, const void *context, void *message, size_t bytes, double timeout_s,
                 Diag *diag);

#endif
