struct payload { char b[8]; };
