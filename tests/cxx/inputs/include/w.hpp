#pragma once
#include <cstddef>
#include <string>
#include <type_traits>
#include <vector>

namespace lib {
struct State { std::string name; std::vector<int> values; long count; };

class Widget {
    alignas(8) unsigned char storage[80];
    static_assert(sizeof(State) <= sizeof(storage), "State must fit");
public:
    virtual ~Widget();
    virtual void draw() const;
};

class Gadget {
    struct Impl;
    static constexpr std::size_t room = 48;
    std::aligned_storage<room, 8>::type storage;
public:
    Gadget();
};

template <class T, std::size_t N> class InPlace {
    alignas(8) unsigned char bytes[N];
public:
    ~InPlace() { static_assert(sizeof(T) <= N, "T must fit"); }
};

class Thing {
    struct Impl;
    InPlace<Impl, 32> impl;
public:
    ~Thing();
};

struct Item { void *first; };
struct Slot { Item item; char pad[32 - sizeof(Item)]; };

struct Left { virtual void left(); int l; };
struct Right { virtual void right(); char r; };
struct Shared { virtual void shared(); long s; };
struct Both : Left, Right, virtual Shared { void right() override; virtual void own(); char b; };
}
