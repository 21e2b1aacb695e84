// probe does the one thing that its first argument names. An attempt prints "done"
// or "refused". Every excess is bounded, in case the sandbox fails to stop it.
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <time.h>
#include <unistd.h>
#include <utime.h>

enum { MB = 1 << 20, PATIENCE_SECONDS = 60 };

static int attempt(long result) { return puts(result < 0 ? "refused" : "done") < 0; }

static void *nap(void *unused) {
    sleep(PATIENCE_SECONDS);
    return unused;
}

static void *spin(void *milliseconds) {
    while (clock() / (CLOCKS_PER_SEC / 1000) < (long)milliseconds)
        for (volatile int i = 0; i < 100000; i++) {}
    return NULL;
}

static void *eat(void *megabytes) {
    for (long i = 0; i < (long)megabytes; i++) {
        volatile char *block = malloc(MB);
        for (int at = 0; at < MB; at += 4096) block[at] = 1;
    }
    return NULL;
}

static void *eat_and_nap(void *megabytes) { return nap(eat(megabytes)); }

static void in_thread(void *(*work)(void *), long argument) {
    pthread_t thread;
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, MB);
    pthread_create(&thread, &small, work, (void *)argument);
}

static void in_children(int count, void *(*work)(void *), long argument) {
    for (int i = 0; i < count; i++)
        if (fork() == 0) _exit(work((void *)argument) != NULL);
    while (wait(NULL) > 0) {}
}

static int recurse(long kilobytes) {
    volatile char frame[1024] = {1};
    return kilobytes == 0 ? 0 : recurse(kilobytes - 1) + frame[0];
}

static void copy(FILE *from, FILE *to) {
    for (int c; (c = getc(from)) != EOF;) putc(c, to);
}

static int dial_tcp(int port) {
    struct sockaddr_in to = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    return connect(socket(AF_INET, SOCK_STREAM, 0), (struct sockaddr *)&to, sizeof to);
}

static int dial_unix(const char *path) {
    struct sockaddr_un to = {AF_UNIX};
    strncpy(to.sun_path, path, sizeof to.sun_path - 1);
    return connect(socket(AF_UNIX, SOCK_STREAM, 0), (struct sockaddr *)&to, sizeof to);
}

// Starts a child that tries to leave the process group, and prints both ids.
static void leave_child(const char *path) {
    int ready[2];
    char nothing;
    if (pipe(ready) < 0) exit(1);
    pid_t child = fork();
    if (child == 0) {
        setsid();
        setpgid(0, 0);
        close(ready[1]);
        _exit(nap(NULL) != NULL);
    }
    close(ready[1]);
    if (read(ready[0], &nothing, 1) < 0) exit(1);
    dprintf(open(path, O_WRONLY | O_CREAT, 0600), "%d %d\n", getpid(), child);
}

#define ON(name) else if (strcmp(argv[1], name) == 0)

int main(int argc, char **argv, char **env) {
    const char *text = argc > 2 ? argv[2] : "";
    long number = atol(text);
    if (argc < 2) return 0;

    ON("exit") return number;
    ON("abort") abort();
    ON("echo") copy(stdin, stdout);
    ON("reopen") {
        copy(fopen("/dev/stdin", "r"), fopen("/dev/stdout", "w"));
        fputs("note", fopen("/dev/stderr", "w"));
        fputs("lost", fopen("/dev/null", "w"));
    }
    ON("env") while (*env) puts(*env++);
    ON("files") for (int fd = 0; fd < 256; fd++) fcntl(fd, F_GETFD) >= 0 && printf("%d ", fd);
    ON("uid") printf("%d", getuid());

    ON("spin") spin((void *)number);
    ON("spin-threads") in_thread(spin, number), in_thread(spin, number), nap(NULL);
    ON("spin-children") in_children(4, spin, number);
    ON("sleep") nap(NULL);
    ON("stop") raise(SIGSTOP);
    ON("eat") eat((void *)number);
    ON("eat-headless") in_thread(eat_and_nap, number), pthread_exit(NULL);
    ON("eat-children") in_children(4, eat_and_nap, number);
    ON("reserve") return mmap(NULL, number * MB, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) == MAP_FAILED;
    ON("recurse") return recurse(number << 10) == 0;
    ON("flood") for (long i = 0; i < number; i++) putchar('x');
    ON("flood-on") signal(SIGXFSZ, SIG_IGN), printf("%*s", (int)number, ""), nap(NULL);
    ON("flood-stderr") fprintf(stderr, "first%*slast", (int)number, "");
    ON("threads") {
        for (long i = 0; i < number; i++) in_thread(nap, 0);
        nap(NULL);
    }
    ON("children") in_children(number, nap, 0);
    ON("leave-child") leave_child(text);
    ON("leave-child-and-sleep") leave_child(text), nap(NULL);
    ON("fork") return attempt(fork());
    ON("system") return attempt(system("true"));
    ON("trace") return attempt(ptrace(PTRACE_TRACEME, 0, 0, 0));

    ON("read") return attempt(open(text, O_RDONLY));
    ON("write") return attempt(write(open(text, O_WRONLY), "x", 1));
    ON("create") return attempt(open(text, O_WRONLY | O_CREAT | O_EXCL, 0));
    ON("mkdir") return attempt(mkdir(text, 0));
    ON("empty") return attempt(open(text, O_RDONLY | O_TRUNC));
    ON("truncate") return attempt(truncate(text, 0));
    ON("remove") return attempt(unlink(text));
    ON("rename") return attempt(rename(text, "moved"));
    ON("link") return attempt(link(text, "linked"));
    ON("symlink") return attempt(symlink(text, "linked"));
    ON("chmod") return attempt(chmod(text, 0));
    ON("touch") return attempt(utime(text, NULL));
    ON("xattr") return attempt(setxattr(text, "user.probe", "x", 1, 0));
    ON("exec") return attempt(execl(text, text, "-test.list=^$", NULL));
    ON("tcp") return attempt(dial_tcp(number));
    ON("unix") return attempt(dial_unix(text));
    ON("kill") return attempt(kill(number, 0));
    ON("tgkill") return attempt(syscall(SYS_tgkill, number, number, 0));
    ON("pidfd") return attempt(syscall(SYS_pidfd_open, number, 0));
    ON("sigio") return attempt(fcntl(0, F_SETOWN, number));
    ON("prlimit") return attempt(prlimit(number, RLIMIT_CORE, NULL, &(struct rlimit){0}));
    ON("write-stdin") return attempt(write(0, "x", 1));
    ON("memfd") return attempt(memfd_create("hidden", 0));
    ON("shared") return attempt((long)mmap(NULL, MB, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0));
    ON("shm") {
        int segment = shmget(IPC_PRIVATE, MB, 0600);
        shmctl(segment, IPC_RMID, NULL);
        return attempt(segment);
    }
    ON("fallocate") return attempt(fallocate(1, FALLOC_FL_KEEP_SIZE, 0, MB));
    ON("io_uring") return attempt(syscall(SYS_io_uring_setup, 1, (char[120]){0}));
#ifdef __x86_64__
    // getpid, by its number in each of the two other ABIs.
    ON("x32") return attempt(syscall(0x40000000 | SYS_getpid));
    ON("i386") __asm__ volatile("int $0x80" : "=a"(number) : "a"(20));
#endif
    else return 99;
    return 0;
}
