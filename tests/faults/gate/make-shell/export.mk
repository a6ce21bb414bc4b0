export CPATH = more
all: a.o
