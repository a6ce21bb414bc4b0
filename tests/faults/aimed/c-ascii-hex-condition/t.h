struct tab { char name[NAME_LEN]; };
#if 'A' == '\x41'
union ascii_tab { struct tab t; char padding[32]; };
#endif
