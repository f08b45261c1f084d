/* Holds the library to what glossa.h promises. It prints nothing unless a promise is broken. */
#include <assert.h>
#include <glossa.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TRAIN "{\"workflow\": \"train classifier\", \"data\": \"Datasets/reviews.csv\", "

static glossa_error *error;

static void expect_error(const void *value, const char *kind, const char *words) {
  assert(!value && error);
  if (strcmp(glossa_error_kind(error), kind) || !strstr(glossa_error_message(error), words)) {
    printf("%s: %s\n", glossa_error_kind(error), glossa_error_message(error));
    exit(1);
  }
  glossa_error_free(error);
}

static void errors_are_values(void) {
  expect_error(glossa_model_load("nowhere.glossa", &error), "system", "nowhere.glossa");
  expect_error(glossa_model_load(NULL, &error), "option", "NULL");
  expect_error(glossa_model_load_bytes("junk", 4, &error), "model", "");
  expect_error(glossa_model_load_bytes(NULL, 0, &error), "model", "");
  expect_error(glossa_model_load_bytes("junk", (size_t)-1, &error), "option", "size");
  expect_error(glossa_predict(NULL, "text", NULL, &error), "option", "the model is NULL");
  expect_error(glossa_run("{", NULL, &error), "option", "the request:1");
  expect_error(glossa_run("[]", NULL, &error), "option", "not a JSON object");
  expect_error(glossa_run("{\"workflow\": \"serve\"}", NULL, &error), "option", "no workflow");
  assert(!glossa_run(NULL, NULL, NULL));

  FILE *file = fopen("bad.jsonl", "w");
  fputs("{\"text\": \"a\", \"label\": \"b\"}\n{\"text\": \"c\", \"label\": \"d\"}\n{\"text\n", file);
  fclose(file);
  assert(!glossa_run("{\"workflow\": \"check\", \"data\": \"bad.jsonl\"}", NULL, &error));
  assert(strstr(glossa_error_file(error), "bad.jsonl") && glossa_error_line(error) == 3);
  expect_error(NULL, "data", "skip_bad_rows");

  glossa_model_free(NULL);
  glossa_result_free(NULL);
  glossa_monitor_free(NULL);
  glossa_error_free(NULL);
}

static void cancel(void *context, const char *stage, double fraction) {
  assert(*stage && fraction >= 0 && fraction <= 1);
  glossa_monitor_cancel(*(glossa_monitor **)context);
}

static void a_handler_can_cancel(void) {
  glossa_monitor *monitor = glossa_monitor_new(cancel, NULL, &monitor);
  expect_error(glossa_run(TRAIN "\"output\": \"never.glossa\"}", monitor, &error), "cancelled", "");
  glossa_monitor_free(monitor);
  assert(!fopen("never.glossa", "r"));
}

static void paths_lead_into_results(void) {
  glossa_model *model = glossa_model_load("builtin:entities", &error);
  assert(model && !error);
  const char *texts[] = {"We flew to Paris. And then to London.", NULL, "\xff\xfe"};
  size_t sizes[] = {17, 0, 2};
  glossa_result *result = glossa_predict_batch(model, texts, sizes, 3, NULL, NULL, &error);
  expect_error(glossa_predict_batch(model, texts, NULL, 3, NULL, NULL, &error), "option", "text at 1");
  expect_error(glossa_predict(model, "a", "{\"topp\": 1}", &error), "option", "`top`");
  glossa_model_free(model);

  assert(glossa_result_count(result) == 3 && !glossa_result_json(result, 3));
  const char *name = glossa_result_string(result, 0, "spans/0/text");
  assert(!glossa_result_string(result, 1, "spans/0/text") && !glossa_result_string(result, 0, "spans/1/text"));
  assert(!strcmp(name, "Paris") && glossa_result_number(result, 0, "spans/0/start") == 11);
  assert(glossa_result_number(result, 0, "spans") == 1);
  assert(isnan(glossa_result_number(result, 0, "spans/-1")) && isnan(glossa_result_number(result, 0, "")));
  glossa_result_free(result);
}

static void *predict_often(void *model) {
  for (int round = 0; round < 500; round++) {
    glossa_result *result = glossa_predict(model, round % 2 ? "Superb." : "Awful.", NULL, NULL);
    assert(!strcmp(glossa_result_string(result, 0, "label"), round % 2 ? "positive" : "negative"));
    glossa_result_free(result);
  }
  return NULL;
}

static void one_model_serves_many_threads(void) {
  glossa_result *training = glossa_run(TRAIN "\"output\": \"m.glossa\"}", NULL, &error);
  assert(strstr(glossa_result_summary(training), "Held-out estimate"));
  glossa_model *model = glossa_model_load("m.glossa", &error);
  glossa_result *description = glossa_model_describe(model, &error);
  assert(!strcmp(glossa_result_string(description, 0, "fingerprint"), glossa_result_string(training, 0, "fingerprint")));
  assert(glossa_model_save(model, "copy.glossa", &error) && !error);

  pthread_t threads[8];
  for (int i = 0; i < 8; i++) assert(!pthread_create(&threads[i], NULL, predict_often, model));
  for (int i = 0; i < 8; i++) pthread_join(threads[i], NULL);
  glossa_result_free(description);
  glossa_result_free(training);
  glossa_model_free(model);
}

int main(void) {
  assert(glossa_version()[0] == '1');
  errors_are_values();
  a_handler_can_cancel();
  paths_lead_into_results();
  one_model_serves_many_threads();
  return 0;
}
