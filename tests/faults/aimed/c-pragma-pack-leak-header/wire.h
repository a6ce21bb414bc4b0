struct wire { char k; int a; char l; int b; char m; int c; };
