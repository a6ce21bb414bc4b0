enum api { API_1_0 = 0x10000, API_1_1, API_2_0 = 0x20000, API_CURRENT = API_2_0 };
int api_use(enum api api);
