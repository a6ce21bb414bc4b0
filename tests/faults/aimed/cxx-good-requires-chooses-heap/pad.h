#pragma once
template <class T> struct Box { T *p; };
template <class T> requires (sizeof(T) <= 64) struct Box<T> { union { T v; char storage[64]; }; };
