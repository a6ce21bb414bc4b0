struct Big { char b[100]; };

