# Open MPI's use of libfabric.
#   abicheck needs -c openmpi-ofi BUILD_TREE --reference PREFIX --against PREFIX...
format: 1
name: openmpi
dependencies:
  libfabric:
    sources: [ompi/mca/mtl/ofi/mtl_ofi.c, opal/mca/common/ofi/common_ofi.c]
    # Configure's answers whose names do not say what they tested for.
    probes:
      OPAL_OFI_PCI_DATA_AVAILABLE: fi_info.nic
