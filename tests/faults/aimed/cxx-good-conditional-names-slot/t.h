struct Tiny { int a; };
struct Big { char b[80]; };
