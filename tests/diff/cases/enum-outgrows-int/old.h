enum feature { FEATURE_A = 1 };
int feature_use(enum feature feature);
