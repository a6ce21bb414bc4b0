# Nothing may need a GPU runtime in order to start.
#   abicheck links -c no-gpu PROGRAM_OR_FOLDER... [--plugins DIR]
format: 1
links:
  forbid:
    - "libcuda.so*"
    - "libcudart*"
    - "libnvidia-*"
    - "libamdhip64*"
    - "libhsa-runtime64*"
    - "librocm_smi*"
    - "libze_loader*"
    - "libOpenCL*"
