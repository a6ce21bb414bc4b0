# PAPI's CUDA component, against CUPTI. A prefix needs CUPTI's libraries and the CUDA headers.
#   abicheck needs -c papi-cuda PAPI_SOURCE --reference PREFIX --against PREFIX...
format: 1
name: papi
include_dirs: [src, .]
# What PAPI's makefiles pass on Linux. NO_CONFI leaves out config.h, so no configure run is needed.
flags:
  - -D_GNU_SOURCE
  - -DNO_CONFI
  - -DPAPI_NUM_COMP=1
  - -DPAPI_CUDA_MAIN=""
  - -DPAPI_CUDA_RUNTIME=""
  - -DPAPI_CUDA_CUPTI=""
  - -DPAPI_CUDA_PERFWORKS=""
  - -DOSCONTEXT="linux-context.h"
  - -DOSLOCK="linux-lock.h"
dependencies:
  cupti:
    sources: [components/cuda/linux-cuda.c]
