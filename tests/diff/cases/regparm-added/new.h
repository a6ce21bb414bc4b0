__attribute__((regparm(3))) int hook_run(int hook);
