struct wire { char k; int a; char l; int b; char m; int c; };
union cell { struct wire w; char padding[16]; };
