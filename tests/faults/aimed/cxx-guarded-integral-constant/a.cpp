struct ok_state { int a; };
union ok_slot { struct ok_state s; char padding[64]; };
