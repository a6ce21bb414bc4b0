CFLAGS = $$(echo -DBIG)
all: a.o
