template <class T, bool = (sizeof(T) <= 32)> struct Cell { union { T value; char storage[32]; }; };
template <class T> struct Cell<T, false> { T *value; };
