enum code { W_OK, W_FULL, W_LATE, W_LAST, W_RESERVED9 = 9 };
enum code w_run(void);
