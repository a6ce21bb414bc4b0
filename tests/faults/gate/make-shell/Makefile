all: a.o
