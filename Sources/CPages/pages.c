// The assembler's .incbin copies each file in, as in CBuiltinModels. To add one, name it in both lists.
#include "CPages.h"

#include <string.h>

// Asking for the files makes them inputs of this one, so that a change to a page is noticed by the build.
#if !__has_include("base.css") || !__has_include("base.js") || !__has_include("label.html") ||          \
    !__has_include("label.css") || !__has_include("label.js") || !__has_include("choices.js") ||        \
    !__has_include("spans.js") || !__has_include("progress.js") || !__has_include("try.html") ||        \
    !__has_include("try.css") || !__has_include("try.js") || !__has_include("openapi.json")
#error "A file of Sources/CPages/Files is missing. Restore it with git."
#endif

#define EACH_FILE(DO)                                                                            \
  DO(base, css) DO(base, js) DO(label, html) DO(label, css) DO(label, js) DO(choices, js)        \
  DO(spans, js) DO(progress, js) DO(try, html) DO(try, css) DO(try, js) DO(openapi, json)

#ifdef __APPLE__
#define START(symbol) ".pushsection __TEXT,__const\n.private_extern _" symbol "\n.globl _" symbol "\n_" symbol ":\n"
#else
#define START(symbol) ".pushsection .rodata\n.hidden " symbol "\n.globl " symbol "\n" symbol ":\n"
#endif

#define EMBED(stem, type)                                                                                  \
  __asm__(START("glossa_page_" #stem "_" #type) ".incbin \"" #stem "." #type "\"\n.byte 0\n.popsection\n"); \
  extern const char glossa_page_##stem##_##type[] __attribute__((visibility("hidden")));

EACH_FILE(EMBED)

#define FIND(stem, type) \
  if (strcmp(name, #stem "." #type) == 0) return glossa_page_##stem##_##type;

const char *glossa_page_file(const char *name) {
  EACH_FILE(FIND)
  return NULL;
}
