struct state { char name[100]; };
namespace abi { typedef unsigned char raw_t[64]; }
namespace lib { using abi::raw_t; union Slot { state s; raw_t storage; }; }
