/* Misbehaves on Windows in the way that its argument names. `.ci/windows` judges it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

/* Starts this program again, in another way and apart from the console. */
static HANDLE start(const char *way) {
    char line[2 * MAX_PATH], path[MAX_PATH];
    STARTUPINFOA startup = {sizeof startup};
    PROCESS_INFORMATION process;
    GetModuleFileNameA(NULL, path, sizeof path);
    sprintf(line, "\"%s\" %s", path, way);
    if (!CreateProcessA(path, line, NULL, NULL, TRUE, DETACHED_PROCESS, NULL, NULL, &startup, &process)) exit(9);
    return process.hProcess;
}

static char zeros[1 << 16];

int main(int count, char **words) {
    const char *way = words[1];
    if (!strcmp(way, "launch")) return WaitForSingleObject(start(words[2]), INFINITE);
    if (!strcmp(way, "sleep")) {
        fclose(fopen("asleep", "w"));
        Sleep(INFINITE);
    }
    start("sleep");
    if (!strcmp(way, "spin")) for (;;);
    if (!strcmp(way, "flood")) for (;;) fwrite(zeros, 1, sizeof zeros, stdout);
    if (!strcmp(way, "hog")) for (;; Sleep(10)) memset(malloc(8 << 20), 1, 8 << 20);
    if (!strcmp(way, "null")) *(volatile int *)0 = 1;
    /* On a true overflow Wine 8 runs out of stack itself, and reports no exception. */
    if (!strcmp(way, "overflow")) RaiseException(EXCEPTION_STACK_OVERFLOW, EXCEPTION_NONCONTINUABLE, 0, NULL);
    puts("8 -1");
    return 0;
}
