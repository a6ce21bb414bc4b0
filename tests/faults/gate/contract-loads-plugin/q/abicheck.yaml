flags: [-DNAME="a b", -std=c11, -Wall, -fshort-enums, -include stddef.h]
macros: {flags: -B}
