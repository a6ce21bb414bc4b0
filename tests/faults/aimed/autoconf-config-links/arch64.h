struct ctx { char b[48]; };
