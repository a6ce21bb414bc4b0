struct point { float x; int reserved; };
__attribute__((ms_abi)) void draw(struct point);
