enum api { API_1_0 = 0x10000, API_1_1, API_CURRENT = API_1_1 };
int api_use(enum api api);
