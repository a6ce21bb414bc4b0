struct payload { char b[100]; };
const unsigned long kSize{sizeof(payload)};
