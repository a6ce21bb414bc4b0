struct ok_state { long a; };
union ok_slot { struct ok_state s; char padding[64]; };
