# PAPI's CUDA component, against CUPTI. A prefix needs CUPTI's libraries and the CUDA headers.
#   abicheck needs -c papi-cuda PAPI_SOURCE --reference PREFIX --against PREFIX...
format: 1
name: papi
include_dirs: [src, .]
flags: [-D_GNU_SOURCE]
dependencies:
  cupti:
    sources: [components/cuda/linux-cuda.c]
