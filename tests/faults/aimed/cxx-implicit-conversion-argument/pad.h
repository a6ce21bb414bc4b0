#pragma once
class Task {
  char storage[64];
public:
  Task() {}
  template <class F> Task(F f) { static_assert(sizeof(F) <= 64, "too big"); (void)f; }
};
inline void post(Task t) { (void)t; }
