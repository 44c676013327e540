#include "kernels/timing/isolate.h"

#include "base/clock.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { JOB_CHANNEL = 3 };

bool isolate_start(Isolate *isolate, IsolateJob *job, const void *context, Diag *diag) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return DIAG_FAIL(diag, "cannot connect to a measuring process: %s", strerror(errno));
    fflush(NULL);
    const pid_t parent = getpid(), pid = fork();
    if (pid == 0) {
        if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent || dup2(ends[1], JOB_CHANNEL) < 0)
            _exit(1);
        closefrom(JOB_CHANNEL + 1);
        job(context);
        _exit(0);
    }
    if (pid < 0) {
        diag_set(diag, "cannot start a measuring process: %s", strerror(errno));
        close(ends[0]);
    } else {
        *isolate = (Isolate){pid, ends[0]};
    }
    close(ends[1]);
    return pid > 0;
}

void isolate_send(const void *message, size_t bytes) {
    if (send(JOB_CHANNEL, message, bytes, MSG_NOSIGNAL) < 0)
        _exit(1);
}

static int kill_and_wait(Isolate *isolate) {
    int status = 0;
    kill(isolate->pid, SIGKILL);
    waitpid(isolate->pid, &status, 0);
    close(isolate->channel);
    isolate->pid = 0;
    return status;
}

IsolateAnswer isolate_receive(Isolate *isolate, void *message, size_t bytes, double timeout_s, Diag *diag) {
    const double deadline_s = clock_now_s() + timeout_s;
    struct pollfd channel = {.fd = isolate->channel, .events = POLLIN};
    while (poll(&channel, 1, (int)ceil(1e3 * fmax(deadline_s - clock_now_s(), 0))) <= 0) {
        if (clock_now_s() >= deadline_s) {
            kill_and_wait(isolate);
            diag_set(diag, "no answer after %g s", timeout_s);
            return ISOLATE_TIMED_OUT;
        }
    }
    if (recv(isolate->channel, message, bytes, 0) == (ssize_t)bytes)
        return ISOLATE_ANSWERED;
    const int status = kill_and_wait(isolate);
    if (WIFSIGNALED(status))
        diag_set(diag, "the measuring process died: %s", strsignal(WTERMSIG(status)));
    else
        diag_set(diag, "the measuring process exited with code %d", WEXITSTATUS(status));
    return ISOLATE_DIED;
}

void isolate_stop(Isolate *isolate) {
    if (isolate->pid != 0)
        kill_and_wait(isolate);
}

bool isolate_ask(IsolateJob *job, const void *context, void *message, size_t bytes, double timeout_s,
                 Diag *diag) {
    Isolate isolate = {0};
    const bool ok = isolate_start(&isolate, job, context, diag) &&
                    isolate_receive(&isolate, message, bytes, timeout_s, diag) == ISOLATE_ANSWERED;
    isolate_stop(&isolate);
    return ok;
}
