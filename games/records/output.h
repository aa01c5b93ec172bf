/* The one rule for every job's outputs: without `force`, a file is replaced only if nothing that it
 * holds is lost. A report that cordon made holds nothing that cannot be made again. */
#pragma once

#include "games/records/reader.h"
#include "support/io/files.h"

/* False for a file that is missing or empty, and for what is no file. */
bool output_holds_anything(const char *path);
/* Fails with the message that names the way out. */
bool refuse_output(const char *path, Error *error);

/* A report of this kind starts with `start`, and has `mark` further on. */
typedef struct {
    const char *start, *mark;
} ReportKind;

/* For a report, which may replace one of the `count` kinds. With none, it replaces nothing. */
bool check_report(const char *path, const ReportKind *kinds, int count, bool force, Error *error);

/* For records: all that `path` holds must be in the file `source`, in the same order. With
 * `is_review`, what an earlier review added does not count. */
bool check_records(const char *path, const char *source, Reading how, bool is_review, Error *error);
/* The same for a new file that has been written, before it is committed. */
bool check_new_records(NewFile *file, Reading how, bool force, Error *error);
/* Writes a file of records, if that passes the check. */
bool write_records(const char *path, const Text *records, bool force, Error *error);

/* For a file that is appended to: it may hold any text, but no record and nothing that cordon
 * stores. */
bool check_log(const char *path, bool force, Error *error);
