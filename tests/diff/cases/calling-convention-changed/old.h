int hook_run(int hook);
