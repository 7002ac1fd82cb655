/* Tries many candidate repairs of a C, C++ or Rust solver. This file is linked with a schema, a build of the solver
   that holds all of the edits, and forks once for each run with one edit switched on. protocol.rs describes the
   requests and the replies. This file has to compile under any standard of C or C++. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { FINISHED, CRASHED, STOPPED };
enum { MOST_SLOTS = 1 << 20, MOST_OUTPUT = 1 << 22, MANY_FAULTS = 1000 };

/* Shared memory, in which a forked run leaves its results for the harness. */
static struct Shared {
    long steps;
    int is_stopped, slots;
    char reached[MOST_SLOTS];
} *shared;
static long most_steps;
static int versions[MOST_SLOTS];

#ifdef __cplusplus
extern "C" {
#endif
/* The version to run at the slot that was last passed to gj_at. */
int gj_now;

int gj_at(int slot) {
    if (++shared->steps > most_steps) {
        shared->is_stopped = 1;
        _exit(0);
    }
    shared->reached[slot] = '1';
    if (slot >= shared->slots) shared->slots = slot + 1;
    return gj_now = versions[slot];
}
#ifdef __cplusplus
}
#endif

static void set_timer(int which, long micros) {
    struct itimerval timer = {{0, 0}, {0, 0}};
    timer.it_value.tv_sec = micros / 1000000;
    timer.it_value.tv_usec = micros % 1000000;
    setitimer(which, &timer, 0);
}

/* Sets up a fork's streams and limits. The timers end a run that counts no steps, being in a library or asleep. */
static void become_a_run(long input, long micros, int output) {
    char path[4200];
    struct rlimit size = {MOST_OUTPUT, MOST_OUTPUT};
    sprintf(path, "%.4096s/%ld", getenv("GRIDJUDGE_INPUTS"), input);
    dup2(fileno(fopen(path, "r")), 0);
    dup2(output, 1);
    dup2(fileno(fopen("/dev/null", "w")), 2);
    setrlimit(RLIMIT_FSIZE, &size);
    set_timer(ITIMER_PROF, micros);
    set_timer(ITIMER_REAL, 10 * micros + 2000000);
}

/* A solver that clears large arrays spends most of a short run on page faults, and large pages spare it those. */
static void use_large_pages(void) {
#ifdef MADV_HUGEPAGE
    extern char _edata, _end;
    unsigned long first = ((unsigned long)&_edata + 4095) / 4096 * 4096;
    madvise((void *)first, (unsigned long)&_end - first, MADV_HUGEPAGE);
#endif
}

/* Runs before the solver's own constructors. It returns only in a fork, which then goes on to run the solver. */
__attribute__((constructor(101))) static void serve(void) {
    static char printed[MOST_OUTPUT];
    FILE *file = fopen(getenv("GRIDJUDGE_RUNS"), "r"), *replies = fdopen(dup(1), "w");
    int output = fileno(tmpfile());
    long size = (fseek(file, 0, SEEK_END), ftell(file));
    char *next = (char *)calloc(size + 1, 1), *end = next + size;
    if (pread(fileno(file), next, size, 0) != size) _exit(1);
    fclose(file);
    shared = (struct Shared *)mmap(0, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0);
    while (next + 1 < end) {
        long input = strtol(next, &next, 10), steps = strtol(next, &next, 10), micros = strtol(next, &next, 10);
        long most_output = strtol(next, &next, 10), wants_slots = strtol(next, &next, 10), length;
        int status = 0, ending, slot, slots;
        struct rusage used;
        pid_t child = fork();
        if (child < 0) _exit(1);
        if (child == 0) {
            while (*next != '\n') {
                slot = strtol(next, &next, 10);
                versions[slot] = strtol(next, &next, 10);
            }
            most_steps = steps;
            become_a_run(input, micros, output);
            return;
        }
        while (*next != '\n') next++;
        wait4(child, &status, 0, &used);
        if (status == 0 && used.ru_minflt > MANY_FAULTS) use_large_pages();
        length = pread(output, printed, most_output < MOST_OUTPUT ? most_output + 1 : MOST_OUTPUT, 0);
        ending = status ? CRASHED : FINISHED;
        if (WIFSIGNALED(status) && (WTERMSIG(status) == SIGPROF || WTERMSIG(status) == SIGALRM)) ending = STOPPED;
        if (shared->is_stopped || length > most_output) ending = STOPPED;
        if (ending != FINISHED) length = 0;
        slots = wants_slots ? shared->slots : 0;
        micros = 1000000L * (used.ru_utime.tv_sec + used.ru_stime.tv_sec) + used.ru_utime.tv_usec + used.ru_stime.tv_usec;
        fprintf(replies, "%d %ld %ld %ld %d\n", ending, shared->steps, micros, length, slots);
        fwrite(printed, 1, length, replies);
        fwrite(shared->reached, 1, slots, replies);
        fflush(replies);
        while (shared->slots) shared->reached[--shared->slots] = 0;
        shared->steps = shared->is_stopped = 0;
        if (ftruncate(output, 0) || lseek(output, 0, SEEK_SET)) _exit(1);
    }
    _exit(0);
}
