template <class T> struct Storage { union { T value; char padding[64]; }; };
template <class T> struct Box : Storage<T> { T &get() { return this->value; } };
struct Big { char b[80]; };
Box<Big> box;
