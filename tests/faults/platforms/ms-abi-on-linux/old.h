struct point { float x; float reserved; };
__attribute__((ms_abi)) void draw(struct point);
