math(EXPR default "64 / ${CMAKE_SIZEOF_VOID_P}")
set(SLOTS ${default} CACHE STRING "slots")
