// One run's record, in C and C++. `records.rs` describes the file.
// It includes no header, whose names might be the reference's own.
#define JUDGE_QUOTED(text) #text
#define JUDGE_SYMBOL(prefix, name) __asm__(JUDGE_QUOTED(prefix) name)
#define JUDGE_IN_LIBC(name) JUDGE_SYMBOL(__USER_LABEL_PREFIX__, name)
int judge_site_open(const char*, int, ...) JUDGE_IN_LIBC("open");
long judge_site_lseek(int, long, int) JUDGE_IN_LIBC("lseek");
void* judge_site_mmap(void*, unsigned long, int, int, int, long) JUDGE_IN_LIBC("mmap");
char* judge_site_getenv(const char*) JUDGE_IN_LIBC("getenv");
int judge_site_atfork(void (*)(void), void (*)(void), void (*)(void)) JUDGE_IN_LIBC("pthread_atfork");
void judge_site_exit(int) JUDGE_IN_LIBC("_Exit");

static int *judge_site_numbers, *judge_site_counts;
static int judge_site_changed = -1, judge_site_chosen, judge_site_steps_left;

static void judge_site_take_record(void) {
    int* record = judge_site_numbers + 2 + judge_site_numbers[0] * judge_site_numbers[1]++;
    judge_site_changed = record[0];
    judge_site_chosen = record[1];
    judge_site_steps_left = record[2];
    judge_site_counts = record + 3;
}

// Ahead of the reference's own globals. A warm harness forks for each case.
__attribute__((constructor(101))) static void judge_site_start(void) {
    enum { read_and_write = 2, from_end = 2, may_read_and_write = 3, shared = 1 };
    int file = judge_site_open("judge_trials/records", read_and_write);
    if (file < 0) judge_site_exit(1);
    judge_site_numbers = (int*)judge_site_mmap(0, judge_site_lseek(file, 0, from_end), may_read_and_write, shared, file, 0);
    if (judge_site_getenv("JUDGE_WARM")) {
        judge_site_atfork(0, 0, judge_site_take_record);
    } else {
        judge_site_take_record();
    }
}

// Not inlined, which would double the time that the build takes.
__attribute__((noinline)) static int judge_site_at(int site) {
    if (!judge_site_counts) return 1;
    if (--judge_site_steps_left < 0) judge_site_exit(1);
    judge_site_counts[site]++;
    return site != judge_site_changed;
}

static inline int judge_site_change(void) { return judge_site_chosen; }

#ifdef __cplusplus
__attribute__((noinline)) static long long judge_site_wide(int site, long long value) {
    int bits = 63 - __builtin_clrsbll(value);
    if (judge_site_counts && bits > judge_site_counts[site]) judge_site_counts[site] = bits;
    return site != judge_site_changed ? value : judge_site_chosen == 0 ? (int)value : (long long)(double)value;
}

static inline long judge_site_wide(int site, long value) { return judge_site_wide(site, (long long)value); }
static inline int judge_site_wide(int site, int value) { return judge_site_wide(site, (long long)value); }
template <class judge_type> static inline judge_type judge_site_wide(int, judge_type value) { return value; }
#endif
