CPPFLAGS = -I../inc `echo -DBIG`
all: a.o
