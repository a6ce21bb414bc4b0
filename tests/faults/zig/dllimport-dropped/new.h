__declspec(dllimport) int first(void);
int second(void);
