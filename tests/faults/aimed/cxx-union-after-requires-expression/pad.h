#pragma once
template <class T> requires requires { T(); }
union Slot { T value; char storage[64]; };
