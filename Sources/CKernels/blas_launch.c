// Answers in place of OpenBLAS's own reading of OPENBLAS_NUM_THREADS, where `make` links it statically and has the
// linker wrap that function.
//
// OpenBLAS would otherwise start a thread for each core as it is loaded, each with a large buffer, and Glossa uses
// none of them. Setting the variable that early would hide the arguments from Swift's runtime, and would reach
// any other OpenBLAS in the process, such as NumPy's.
int __wrap_openblas_num_threads_env(void) { return 1; }
