#include "support/process/process.h"

#ifdef _WIN32
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include "support/system.h"
#include "support/text.h"

/* Only a named pipe can be waited on, so each output is one, with a read always under way. */
typedef struct {
    HANDLE pipe;
    OVERLAPPED reading;
    bool is_closed;
    char buffer[PROCESS_BUFFER];
} Output;

struct Process {
    HANDLE job, handle, input;
    Output outputs[2];
};

/* It holds more than any command, so a write never waits for an engine that has hung. */
enum { INPUT_BYTES = 1 << 20 };

static void close_handle(HANDLE handle)
{
    if (handle && handle != INVALID_HANDLE_VALUE)
        CloseHandle(handle);
}

static void start_reading(Output *output)
{
    output->is_closed =
        !ReadFile(output->pipe, output->buffer, sizeof output->buffer, NULL, &output->reading) &&
        GetLastError() != ERROR_IO_PENDING;
}

/* Returns the child's end. */
static HANDLE open_output(Output *output, SECURITY_ATTRIBUTES *inherited)
{
    char name[80];
    snprintf(name, sizeof name, "\\\\.\\pipe\\cordon-%d-%p-%.6f", system_process_id(),
             (void *)output, system_seconds());
    output->reading.hEvent = CreateEventA(NULL, TRUE, FALSE, NULL);
    output->pipe = CreateNamedPipeA(
        name, PIPE_ACCESS_INBOUND | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
        PIPE_TYPE_BYTE | PIPE_REJECT_REMOTE_CLIENTS, 1, 1 << 16, 1 << 16, 0, NULL);
    HANDLE end = CreateFileA(name, GENERIC_WRITE, 0, inherited, OPEN_EXISTING, 0, NULL);
    start_reading(output);
    return end;
}

/* As the C runtime will take it apart again: backslashes are doubled only before a quote. */
static void add_argument(Text *line, const char *argument)
{
    text_add_char(line, '"');
    for (const char *at = argument; *at; at++) {
        char after_run = at[strspn(at, "\\")];
        if (*at == '"' || (*at == '\\' && (after_run == '"' || !after_run)))
            text_add_char(line, '\\');
        text_add_char(line, *at);
    }
    text_add(line, "\" ");
}

/* Windows looks for the program from this process's folder, not from the child's. */
static void make_command_line(char *const *arguments, const char *folder, Text *line)
{
    Text program = {0};
    text_printf(&program, "%s\\%s.exe", folder ? folder : "", arguments[0]);
    if (system_path_kind(text_string(&program)) != PATH_FILE)
        text_truncate(&program, program.length - strlen(".exe"));
    add_argument(line, folder && system_path_kind(text_string(&program)) == PATH_FILE
                           ? program.data
                           : arguments[0]);
    for (arguments++; *arguments; arguments++)
        add_argument(line, *arguments);
    text_free(&program);
}

static bool launch(Process *process, char *line, const char *folder, HANDLE ends[3])
{
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    _Alignas(16) char attributes[256];
    SIZE_T size = sizeof attributes;
    STARTUPINFOEXA startup = {{.cb = sizeof startup,
                               .dwFlags = STARTF_USESTDHANDLES,
                               .hStdInput = ends[0],
                               .hStdOutput = ends[1],
                               .hStdError = ends[2]},
                              (void *)attributes};
    PROCESS_INFORMATION started;
    if (!(process->job = CreateJobObjectA(NULL, NULL)) ||
        !SetInformationJobObject(process->job, JobObjectExtendedLimitInformation, &limits,
                                 sizeof limits) ||
        !InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size))
        return false;
    /* It inherits only its own pipes, and waits until it is in the job. */
    bool created =
        UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                  ends, 3 * sizeof *ends, NULL, NULL) &&
        CreateProcessA(NULL, line, NULL, NULL, TRUE,
                       EXTENDED_STARTUPINFO_PRESENT | CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP,
                       NULL, folder, &startup.StartupInfo, &started);
    DeleteProcThreadAttributeList(startup.lpAttributeList);
    if (!created)
        return false;
    process->handle = started.hProcess;
    AssignProcessToJobObject(process->job, process->handle);
    ResumeThread(started.hThread);
    CloseHandle(started.hThread);
    return true;
}

Process *process_start(char *const *arguments, const char *folder, Error *error)
{
    Process *process = calloc(1, sizeof *process);
    if (!process) {
        error_set(error, "out of memory");
        return NULL;
    }
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    HANDLE ends[3] = {NULL, open_output(&process->outputs[0], &inherited),
                      open_output(&process->outputs[1], &inherited)};
    Text line = {0};
    make_command_line(arguments, folder, &line);
    bool launched = !line.failed &&
                    CreatePipe(&ends[0], &process->input, &inherited, INPUT_BYTES) &&
                    launch(process, line.data, folder, ends);
    if (!launched) {
        char cause[200] = "it failed to start";
        FormatMessageA(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, NULL,
                       GetLastError(), 0, cause, sizeof cause, NULL);
        error_set(error, "%.*s", (int)strcspn(cause, "\r\n"), cause);
        process_stop(process, 0);
    }
    for (int i = 0; i < 3; i++)
        close_handle(ends[i]);
    text_free(&line);
    return launched ? process : NULL;
}

long process_write(Process *process, const char *bytes, size_t length)
{
    DWORD written;
    return WriteFile(process->input, bytes, (DWORD)length, &written, NULL) ? (long)written : -1;
}

ProcessSource process_read(Process *process, char *buffer, size_t *length, double seconds)
{
    enum { LAST_WORDS_MILLISECONDS = 20 };
    Output *open[2];
    HANDLE events[2];
    DWORD count = 0, read = 0;
    for (Output *output = process->outputs; output < process->outputs + 2; output++) {
        open[count] = output;
        events[count] = output->reading.hEvent;
        count += !output->is_closed;
    }
    bool has_ended = process->outputs[0].is_closed;
    DWORD ready = count ? WaitForMultipleObjects(count, events, FALSE,
                                                 has_ended ? LAST_WORDS_MILLISECONDS
                                                           : (DWORD)(1000 * seconds) + 1) -
                              WAIT_OBJECT_0
                        : 0;
    if (ready >= count)
        return has_ended ? FROM_END : FROM_NOTHING;
    Output *output = open[ready];
    output->is_closed = !GetOverlappedResult(output->pipe, &output->reading, &read, FALSE);
    if (output->is_closed)
        return FROM_NOTHING;
    memcpy(buffer, output->buffer, read);
    *length = read;
    start_reading(output);
    return output == process->outputs ? FROM_STDOUT : FROM_STDERR;
}

void process_stop(Process *process, double grace)
{
    close_handle(process->input);
    if (process->handle &&
        WaitForSingleObject(process->handle, (DWORD)(1000 * grace)) == WAIT_TIMEOUT)
        TerminateProcess(process->handle, 1);
    close_handle(process->job);
    close_handle(process->handle);
    for (Output *output = process->outputs; output < process->outputs + 2; output++) {
        DWORD read;
        if (!output->is_closed && CancelIoEx(output->pipe, &output->reading))
            GetOverlappedResult(output->pipe, &output->reading, &read, TRUE);
        close_handle(output->pipe);
        close_handle(output->reading.hEvent);
    }
    free(process);
}
#endif
