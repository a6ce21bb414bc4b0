#pragma once
struct small { int a; };
union fine { struct small s; char padding[64]; };
