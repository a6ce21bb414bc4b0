# Whether an MPI library is CUDA-aware. Without --run the answer is about its build; with it,
# about this machine.
#   abicheck probe -c mpi-cuda --prefix PREFIX [--run MPIX_Query_cuda_support] [--expect yes]
format: 1
capabilities:
  - macro: MPIX_CUDA_AWARE_SUPPORT
    include: [mpi.h, mpi-ext.h] # the second compiles only after the first
