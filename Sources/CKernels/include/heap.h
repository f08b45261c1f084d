// What Swift's own module of the C library leaves out.
#pragma once

/// Returns the heap's free pages to the system, where the allocator would not by itself.
void glossa_trim_heap(void);
