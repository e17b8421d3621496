// Empty on purpose. CUDA 12 removed this header, but an older clang still includes it.
