struct banner { char text[sizeof("product name")]; };
union slot { struct banner b; char pad[16]; };
