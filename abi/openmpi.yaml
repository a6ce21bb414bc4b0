# Open MPI 4.1, 5.0 and later: the padded predefined objects, such as MPI_COMM_WORLD.
#   abicheck check -c openmpi BUILD_TREE
#   abicheck check -c openmpi INCLUDE_FOLDER     (the one that holds mpi.h)
format: 1
name: openmpi

# The C++ bindings in the mpi.h of 4.1 belong to another library, which 5.0 no longer has.
flags: [-xc]

configurations:
  default:
  enable-debug: # ./configure --enable-debug
    macros: {OPAL_ENABLE_DEBUG: 1}
  debug-ft: # ./configure --enable-debug, and --with-ft=cr for 4.1 or --with-ft=ulfm from 5.0 on
    macros: {OPAL_ENABLE_DEBUG: 1, OPAL_ENABLE_FT: 1, OPAL_ENABLE_FT_CR: 1, OPAL_ENABLE_FT_MPI: 1}

# Configure's answers about the machine that follow no naming convention.
target_settings:
  x86_64:
    macros: {OPAL_ASSEMBLY_ARCH: OPAL_X86_64}
  i686:
    macros: {OPAL_ASSEMBLY_ARCH: OPAL_IA32}
  x32:
    macros: {OPAL_ASSEMBLY_ARCH: OPAL_X86_64}
  aarch64:
    macros: {OPAL_ASSEMBLY_ARCH: OPAL_ARM64}
  armhf:
    macros: {OPAL_ASSEMBLY_ARCH: OPAL_ARM}
  ppc64le:
    macros: {OPAL_ASSEMBLY_ARCH: OPAL_POWERPC64}
  s390x:
    macros: {OPAL_ASSEMBLY_ARCH: OPAL_S390X}
  riscv64:
    macros: {OPAL_ASSEMBLY_ARCH: OPAL_UNSUPPORTED}
  mipsel:
    macros: {OPAL_ASSEMBLY_ARCH: OPAL_MIPS}

# The other generated values under the pads: the user's switches, limits, and types by their names.
# A count is narrower on a 32-bit target, so the host's type for it errs towards less room.
same_on_every_target:
  - "OPAL_ENABLE_*"
  - "OMPI_ENABLE_*"
  - "OMPI_WANT_*"
  - "OPAL_CUDA_*SUPPORT"
  - "*_MAX_OBJECT_NAME"
  - "OMPI_MPI_*_TYPE"
  - OPAL_COUNT_TYPE
  - "ompi_fortran_*_t"
  - MPI_Fint
  - ptrdiff_t
  - OMPI_BUILDING
  - OPAL_ASSEMBLY_BUILTIN
  - "OPAL_USE_*_ATOMICS"
  - HAVE_STRUCT_SOCKADDR_IN6
  - mpi.h

# Applications include these alone. They declare the predefined objects and none of their types.
public: [mpi.h, mpi-ext.h, shmem.h]
internal: [mca/shmem/shmem.h]

exclude:
  # Bundled copies of other projects.
  - "opal/mca/event/*/libevent"
  - "opal/mca/hwloc/*/hwloc"
  - "opal/mca/pmix/*/pmix"
  - 3rd-party
  # From 6.0 on, a script writes each of some 900 bindings. They hold no pad, and take minutes to make.
  - "ompi/mpi/*/*_generated.c"

installed:
  include_dirs: [., openmpi, ..]
  # These include headers that are not installed; a build tree has them.
  exclude: [ompi/op/op.h, oshmem/request/request.h, prte/src]

# The pads that every release has. Later ones, such as that of the instance, are found without it.
pads:
  - {wrapper: ompi_predefined_communicator_t, header: ompi/communicator/communicator.h}
  - {wrapper: ompi_predefined_datatype_t, header: ompi/datatype/ompi_datatype.h}
  - {wrapper: ompi_predefined_errhandler_t, header: ompi/errhandler/errhandler.h}
  - {wrapper: ompi_predefined_file_t, header: ompi/file/file.h}
  - {wrapper: ompi_predefined_group_t, header: ompi/group/group.h}
  - {wrapper: ompi_predefined_info_t, header: ompi/info/info.h}
  - {wrapper: ompi_predefined_message_t, header: ompi/message/message.h}
  - {wrapper: ompi_predefined_op_t, header: ompi/op/op.h}
  - {wrapper: ompi_predefined_request_t, header: ompi/request/request.h}
  - {wrapper: ompi_predefined_win_t, header: ompi/win/win.h}
  - {wrapper: oshmem_predefined_request_t, header: oshmem/request/request.h}
