all:
	MORE=-DBIG; $(CC) $$MORE -c a.c
