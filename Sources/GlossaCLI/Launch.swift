/// Answers in place of OpenBLAS's own reading of `OPENBLAS_NUM_THREADS`, where `make build` links it statically.
///
/// OpenBLAS would otherwise start a thread for each core before `main`, each with a large buffer, and Glossa
/// uses none of them. Setting the variable that early would hide the arguments from Swift's runtime.
@_cdecl("__wrap_openblas_num_threads_env")
package func blasThreadCountAtLaunch() -> CInt { 1 }
