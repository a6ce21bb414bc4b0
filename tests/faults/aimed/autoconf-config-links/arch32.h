struct ctx { char b[80]; };
