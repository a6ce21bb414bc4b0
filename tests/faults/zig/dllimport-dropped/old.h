__declspec(dllimport) int first(void);
__declspec(dllimport) int second(void);
