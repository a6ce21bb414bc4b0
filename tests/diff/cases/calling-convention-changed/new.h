__attribute__((ms_abi)) int hook_run(int hook);
