#line 40 "parser.y"
struct token { int kind;
#ifdef LOCATIONS
 char where[80];
#endif
};
#line 7 "parser.y"
union value { struct token t; char padding[64]; };
