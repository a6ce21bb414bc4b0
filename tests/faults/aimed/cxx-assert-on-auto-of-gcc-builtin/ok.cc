struct fine { long a; };
union fine_slot { struct fine f; char pad[64]; };
