enum feature { FEATURE_A = 1, FEATURE_B = 0x100000000 };
int feature_use(enum feature feature);
