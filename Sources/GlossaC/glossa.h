/* Glossa's C interface: load a model, answer texts, and run any workflow.
 *
 * Every string is UTF-8. A function that can fail returns NULL or false and, unless `error` is NULL, sets `*error` to
 * a new error; otherwise it sets it to NULL. Nothing prints, exits or installs a signal handler.
 *
 * What a function returns as `glossa_X *` is yours, to be freed with glossa_X_free, which also takes NULL. A returned
 * string belongs to the object that it came from, and lasts as long. Any object may be used by many threads at once.
 * A thread that calls the library needs a stack of 512 kB or more.
 */
#ifndef GLOSSA_H
#define GLOSSA_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct glossa_model glossa_model;
typedef struct glossa_result glossa_result;
typedef struct glossa_monitor glossa_monitor;
typedef struct glossa_error glossa_error;

/* The library's version, such as "1.1.0". */
const char *glossa_version(void);

/* Models */

/* Loads a model of any kind from a file, or a ready-made one such as "builtin:entities". The file is not used again. */
glossa_model *glossa_model_load(const char *path, glossa_error **error);

/* Loads a model from the bytes of its file, which are copied. */
glossa_model *glossa_model_load_bytes(const void *bytes, size_t size, glossa_error **error);

/* What the workflow `inspect` says of the model: its kind, labels, metadata and scores. */
glossa_result *glossa_model_describe(const glossa_model *model, glossa_error **error);

/* Writes the model's file, whole or not at all. It replaces only another model, or an empty file. */
bool glossa_model_save(const glossa_model *model, const char *path, glossa_error **error);

void glossa_model_free(glossa_model *model);

/* Work */

/* Answers one text. `options` is NULL, or a JSON object with any of top, threshold, explain, gazetteer, pretokenized,
 * markup and threads. */
glossa_result *glossa_predict(const glossa_model *model, const char *text, const char *options,
                              glossa_error **error);

/* Answers `count` texts on every core, in order. `sizes` has each text's number of bytes, or is NULL if the texts
 * end in null characters. `monitor` may be NULL. */
glossa_result *glossa_predict_batch(const glossa_model *model, const char *const *texts, const size_t *sizes,
                                    size_t count, const char *options, glossa_monitor *monitor,
                                    glossa_error **error);

/* Runs a workflow, such as {"workflow": "train classifier", "data": "reviews.csv", "output": "Reviews.glossa"}.
 * The keys are the command's flags and arguments in snake case. `monitor` may be NULL. */
glossa_result *glossa_run(const char *request, glossa_monitor *monitor, glossa_error **error);

/* Results: the JSON objects that the command prints, one for each text or one in all. */

size_t glossa_result_count(const glossa_result *result);

/* One object, on one line; NULL past the last. */
const char *glossa_result_json(const glossa_result *result, size_t index);

/* The string at `path` in one object, or NULL if there is none. A path is a key, such as "label", or keys and
 * positions with slashes between, such as "spans/0/text". */
const char *glossa_result_string(const glossa_result *result, size_t index, const char *path);

/* The number at `path` in one object, or NaN if there is none. True is 1, false is 0, and an array is its length. */
double glossa_result_number(const glossa_result *result, size_t index, const char *path);

/* The result in words for people. It is empty where a workflow has none. */
const char *glossa_result_summary(const glossa_result *result);

void glossa_result_free(glossa_result *result);

/* Monitors: they hear of a call's progress and notices, and can stop it. */

/* `fraction` is how much of `stage` is done, from 0 to 1. It is called on any thread, but on one at a time. */
typedef void (*glossa_progress_handler)(void *context, const char *stage, double fraction);

/* `warning` is a stable name for a warning's sort, such as "missing_label", or NULL for a mere note. It is called on
 * the thread that runs the work. */
typedef void (*glossa_notice_handler)(void *context, const char *warning, const char *message);

/* Either handler may be NULL. The strings that a handler is given last until it returns. */
glossa_monitor *glossa_monitor_new(glossa_progress_handler on_progress, glossa_notice_handler on_notice,
                                   void *context);

/* Asks every call with this monitor, now or later, to stop soon and fail as "cancelled". Call it from any thread or
 * from a handler, but not from a signal handler. Stopped work leaves no damaged file. */
void glossa_monitor_cancel(glossa_monitor *monitor);

void glossa_monitor_free(glossa_monitor *monitor);

/* Errors */

/* What is at fault: "data", "model", "option" or "system"; or "cancelled"; or "gate", if a result missed what
 * require, fail_on_regression or require_stable asked of it. Later versions may add kinds. */
const char *glossa_error_kind(const glossa_error *error);

/* The whole message: "file:line: problem. Remedy." */
const char *glossa_error_message(const glossa_error *error);

/* The file at fault, or NULL. */
const char *glossa_error_file(const glossa_error *error);

/* The line in that file, counted from 1, or 0. */
size_t glossa_error_line(const glossa_error *error);

void glossa_error_free(glossa_error *error);

#ifdef __cplusplus
}
#endif

#endif
