#pragma pack(push, 1)
struct wire { char t; int n; };
#pragma pack(pop);
