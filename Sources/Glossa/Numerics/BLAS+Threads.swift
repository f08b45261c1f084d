#if canImport(Accelerate)
  extension BLAS {
    /// The library in use.
    package static var description: String { "Accelerate" }

    package static func stopIdleThreads() {}

    static func holdToOneThread() {}

    static func withWorkspace(_ call: () -> Void) { call() }
  }
#else
  import COpenBLAS

  // OpenBLAS comes in three builds, and each has its own way to stay on the calling thread.
  extension BLAS {
    private enum Build: Int32 { case serial, pthread, openMP }

    private typealias ThreadLimit = @convention(c) (Int32) -> Void

    private static let build: Build = {
      openblas_set_num_threads(1)
      return Build(rawValue: openblas_get_parallel()) ?? .serial
    }()

    private static let limitOpenMP: ThreadLimit? = symbol("omp_set_num_threads").map {
      unsafeBitCast($0, to: ThreadLimit.self)
    }

    private static let workspace = Locked(())

    /// The library in use, its build, and the processor that its kernels were chosen for.
    package static var description: String {
      let name = String(cString: openblas_get_config()).split(separator: " ").prefix(2).joined(separator: " ")
      let threading = build == .openMP ? "OpenMP" : "\(build)"
      return "\(name), \(String(cString: openblas_get_corename())) kernels, \(threading) build"
    }

    /// Ends the pool that the pthread build starts on loading, whose threads spin for 110 ms before they sleep.
    package static func stopIdleThreads() {
      guard build == .pthread, let symbol = symbol("blas_thread_shutdown_") else { return }
      _ = unsafeBitCast(symbol, to: (@convention(c) () -> Int32).self)()
    }

    /// The OpenMP build follows OpenMP's limit at every call, and each thread has a limit of its own.
    static func holdToOneThread() {
      if build == .openMP { limitOpenMP?(1) }
    }

    /// Makes a call that takes one of OpenBLAS's buffers. The serial build may hand one to two threads at once.
    static func withWorkspace(_ call: () -> Void) {
      holdToOneThread()
      if build == .serial { workspace.withLock { _ in call() } } else { call() }
    }

    private static func symbol(_ name: String) -> UnsafeMutableRawPointer? {
      dlsym(dlopen(nil, RTLD_NOW), name)
    }
  }
#endif
