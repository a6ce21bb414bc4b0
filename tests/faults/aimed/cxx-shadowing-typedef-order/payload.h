namespace n { struct payload { index_t i[10]; }; }
