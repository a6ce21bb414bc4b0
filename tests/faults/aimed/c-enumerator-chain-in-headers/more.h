enum { TOTAL = BODY + 4, END };
