// Loaded into a native program for a second look. It writes the stack at a crash, and at the ticks of a timer, in
// the form that the sanitizers use. Only the program's own addresses are written, and not a library's.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <link.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

enum { RESULT = 3, MOST_FRAMES = 100, LONGEST_LINE = 48, SPARE_STACK = 1 << 17 };
enum { WORKING_MICROSECONDS = 4000, WAITING_MICROSECONDS = 400000 };
// The handler and the kernel's way back from it come before the interrupted code.
enum { INTERRUPTED_FRAME = 2 };
// A fault this near the stack pointer is the stack's end.
enum { NEAR_STACK = 1 << 16 };

static size_t program_base, program_start, program_end;

// The first object is the program.
static int find_program(struct dl_phdr_info* object, size_t size, void* unused) {
    program_base = object->dlpi_addr;
    for (int index = 0; index < object->dlpi_phnum; index++) {
        const ElfW(Phdr)* part = &object->dlpi_phdr[index];
        if (part->p_type == PT_LOAD && part->p_flags & PF_X) {
            program_start = program_base + part->p_vaddr;
            program_end = program_start + part->p_memsz;
        }
    }
    return 1;
}

static void write_stack(int descriptor, const char* heading, void** frames, int count) {
    char text[(MOST_FRAMES + 1) * LONGEST_LINE];
    int length = sprintf(text, "\n%s\n", heading);
    for (int index = INTERRUPTED_FRAME; index < count; index++) {
        // A caller's address is where it will go on, which may be on the next line.
        size_t address = (size_t)frames[index] - (index > INTERRUPTED_FRAME);
        if (address >= program_start && address < program_end) {
            length += sprintf(text + length, "    #%d (program+0x%zx)\n", index, address - program_base);
        }
    }
    if (write(descriptor, text, length) < 0) _exit(1);
}

static void on_tick(int number) {
    int saved = errno;
    void* frames[MOST_FRAMES];
    write_stack(RESULT, "Stack", frames, backtrace(frames, MOST_FRAMES));
    errno = saved;
}

static int is_stack_overflow(const siginfo_t* fault, const ucontext_t* context) {
#if defined(__x86_64__)
    long distance = (long)fault->si_addr - (long)context->uc_mcontext.gregs[REG_RSP];
#elif defined(__aarch64__)
    long distance = (long)fault->si_addr - (long)context->uc_mcontext.sp;
#else
    long distance = NEAR_STACK;
#endif
    return labs(distance) < NEAR_STACK;
}

static const char* heading_for(int number, const siginfo_t* fault, const ucontext_t* context) {
    switch (number) {
        case SIGSEGV: return is_stack_overflow(fault, context) ? "Fatal signal stack-overflow" : "Fatal signal SEGV";
        case SIGBUS: return "Fatal signal BUS";
        case SIGFPE: return "Fatal signal FPE";
        case SIGABRT: return "Fatal signal ABRT";
        default: return "Fatal signal ILL";
    }
}

static void on_crash(int number, siginfo_t* fault, void* context) {
    void* frames[MOST_FRAMES];
    write_stack(STDERR_FILENO, heading_for(number, fault, context), frames, backtrace(frames, MOST_FRAMES));
    _exit(1);
}

// A thread whose stack has overflowed needs another for the handler.
static void add_spare_stack(void) {
    stack_t spare = {.ss_sp = malloc(SPARE_STACK), .ss_size = SPARE_STACK};
    sigaltstack(&spare, NULL);
}

struct task {
    void* (*start)(void*);
    void* argument;
};

static void* start_thread(void* given) {
    struct task task = *(struct task*)given;
    free(given);
    add_spare_stack();
    return task.start(task.argument);
}

int pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*start)(void*), void* argument) {
    __typeof__(pthread_create)* real = dlsym(RTLD_NEXT, "pthread_create");
    struct task* task = malloc(sizeof *task);
    if (!task) return EAGAIN;
    *task = (struct task){start, argument};
    return real(thread, attributes, start_thread, task);
}

static void start_timer(int timer, int number, long microseconds) {
    struct sigaction action = {.sa_handler = on_tick, .sa_flags = SA_RESTART | SA_ONSTACK};
    sigaction(number, &action, NULL);
    struct itimerval period = {{0, microseconds}, {0, microseconds}};
    setitimer(timer, &period, NULL);
}

__attribute__((constructor)) static void watch(void) {
    dl_iterate_phdr(find_program, NULL);
    // Its first call loads a library, which a handler must not do.
    void* frames[1];
    backtrace(frames, 1);
    add_spare_stack();

    const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};
    struct sigaction action = {.sa_sigaction = on_crash, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    for (size_t index = 0; index < sizeof fatal / sizeof *fatal; index++) sigaction(fatal[index], &action, NULL);

    const char* look = getenv("JUDGE_LOOK");
    if (look && !strcmp(look, "working")) start_timer(ITIMER_PROF, SIGPROF, WORKING_MICROSECONDS);
    if (look && !strcmp(look, "waiting")) start_timer(ITIMER_REAL, SIGALRM, WAITING_MICROSECONDS);
}
